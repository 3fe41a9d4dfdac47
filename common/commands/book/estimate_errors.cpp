#include "commands/book/estimate_errors.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands/trace/log_plot.hpp"

namespace course {

std::string estimate_error_chart(const std::string& errors) {
  const nlohmann::json points = nlohmann::json::parse(errors);
  double longest = 0;
  for (const nlohmann::json& point : points)
    longest = std::max<double>(longest, point.at("measured_us"));
  LogPlot plot({"measured, in µs", 1, longest, 460}, {"estimated, in µs", 1, longest, 460});
  Drawing& chart = plot.drawing;
  const double top = plot.right();
  chart.line(plot.x(1), plot.y(1), plot.x(top), plot.y(top), "rule");
  chart.line(plot.x(3), plot.y(1), plot.x(top), plot.y(top / 3), "series3");
  chart.line(plot.x(1), plot.y(3), plot.x(top / 3), plot.y(top), "series3");
  const auto mark = [&](int x, int y, const std::string& set) {
    set == "unseen" ? chart.box(x - 3, y - 3, 6, 6, "write")
                    : chart.dot(x, y, set == "course" ? "read" : "idle");
  };
  int key_y = plot.y(top) + 4;
  for (const std::string set : {"course", "tuning", "unseen"}) {
    for (const nlohmann::json& point : points) {
      if (point.at("set") == set)
        mark(plot.x(point.at("measured_us")), plot.y(point.at("estimate_us")), set);
    }
    mark(plot.x(1) + 14, key_y += 16, set);
    chart.label(plot.x(1) + 24, key_y + 4, set);
  }
  return chart.svg_file(
      "Estimated against measured times. The dotted lines are a factor of 3 off.");
}

std::string with_error_table(const std::string& page, const std::string& errors) {
  std::map<std::pair<std::string, std::string>, std::vector<double>> ratios;
  for (const nlohmann::json& point : nlohmann::json::parse(errors)) {
    ratios[{point.at("card"), point.at("set")}].push_back(point.at("estimate_us").get<double>() /
                                                          point.at("measured_us").get<double>());
  }
  std::string table =
      "\n\n| card | set | times | median error | 9 in 10 within | lowest | highest "
      "|\n|---|---|--:|--:|--:|--:|--:|\n";
  for (auto& [group, each] : ratios) {
    const auto [lowest, highest] = std::ranges::minmax(each);
    for (double& ratio : each) ratio = 100 * std::abs(ratio - 1);
    std::ranges::sort(each);
    table += fmt::format("| {} | {} | {} | {:.0f}% | {:.0f}% | {:.2f}× | {:.2f}× |\n", group.first,
                         group.second, each.size(), each[each.size() / 2],
                         each[each.size() * 9 / 10], lowest, highest);
  }
  const std::string begin = "<!-- table begins -->";
  return page.substr(0, page.find(begin) + begin.size()) + table + '\n' +
         page.substr(page.find("<!-- table ends -->"));
}

}  // namespace course
