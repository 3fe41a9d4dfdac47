#include "book/benchmarks.hpp"

#include <bit>
#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <set>

#include "book/algorithm_figures.hpp"
#include "harness/number_text.hpp"
#include "trace/svg.hpp"

namespace course {
namespace {

using nlohmann::json;
using Table = std::vector<std::vector<std::string>>;

std::string fixed(double value, int digits) {
  return text(std::fixed, std::setprecision(digits), value);
}

std::string word(const json& object, const char* key) { return object.at(key); }

std::string row_name(const json& step) {
  return (step.at("peer") ? "" : word(step, "id") + ' ') + word(step, "title");
}

std::string heading_of(const json& comparison) {
  const uint64_t size = comparison.at("size");
  return text(word(comparison, "label"), " (",
              std::has_single_bit(size) ? text("2^", std::countr_zero(size)) : text(size),
              " elements)");
}

std::vector<json> timed_steps(const json& comparison) {
  std::vector<json> timed;
  for (const json& step : comparison.at("steps")) {
    if (step.contains("microseconds")) timed.push_back(step);
  }
  return timed;
}

Drawing draw_comparison(const json& comparison, int name_width, double top_speed) {
  constexpr int longest_bar = 300;
  constexpr int pitch = 18;
  const std::vector<json> steps = timed_steps(comparison);

  Drawing chart{name_width + longest_bar + 28 * letter_width, pitch};
  chart.label(0, 12, heading_of(comparison), "strong");
  chart.width = std::max<int>(chart.width, heading_of(comparison).size() * letter_width);
  for (const json& step : steps) {
    const double time = step.at("microseconds");
    const double speed = step.at("gb_per_second");
    const int bar = std::max(1, static_cast<int>(std::lround(longest_bar * speed / top_speed)));
    const int y = std::exchange(chart.height, chart.height + pitch);
    chart.label(name_width - 8, y + 11, row_name(step), "end");
    chart.box(name_width, y + 1, bar, pitch - 5, step.at("peer") ? "peer" : "step");
    chart.label(name_width + bar + 6, y + 11,
                text(fixed(time, 1), " µs, ", fixed(speed, speed < 10 ? 1 : 0), " GB/s"));
  }
  return chart;
}

Drawing draw_chapter(const json& chapter) {
  size_t longest_name = 0;
  double top_speed = 0;
  for (const json& comparison : chapter.at("comparisons")) {
    for (const json& step : timed_steps(comparison)) {
      longest_name = std::max(longest_name, row_name(step).size());
      top_speed = std::max<double>(top_speed, step.at("gb_per_second"));
    }
  }
  Drawing chart{0, 16};
  chart.label(0, 10,
              word(chapter, "device") + ". Bars show GB/s: dark for steps, light for their peers.",
              "faint");
  for (const json& comparison : chapter.at("comparisons")) {
    chart.place(
        0, chart.height + 8,
        draw_comparison(comparison, static_cast<int>(longest_name) * letter_width + 16, top_speed));
  }
  return chart;
}

std::string markdown_text(const std::string& raw) {
  std::string safe;
  for (const char letter : raw) {
    if (std::string_view("\\|*<[`").find(letter) != std::string_view::npos) safe += '\\';
    safe += letter;
  }
  return safe;
}

std::string markdown_table(Table rows) {
  std::string table = "\n";
  const size_t columns = rows.front().size();
  for (std::vector<std::string>& row : rows) {
    row.resize(columns);
    for (const std::string& cell : row) table += "| " + markdown_text(cell) + ' ';
    table += "|\n";
    if (&row != rows.data()) continue;
    for (size_t column = 0; column < columns; ++column) table += column == 0 ? "|---" : "|--:";
    table += "|\n";
  }
  return table;
}

std::string comparison_table(const json& comparison) {
  Table rows = {{"", "time, µs", "quartiles, µs", "GB/s", "of a copy"}};
  std::vector<std::string> peers;
  for (const json& step : timed_steps(comparison)) {
    if (!step.at("peer")) continue;
    peers.push_back(word(step, "id"));
    rows.front().push_back("against " + peers.back());
  }
  for (const json& step : comparison.at("steps")) {
    const std::string name =
        row_name(step) + (step.at("peer") ? " (" + word(step, "id") + ')' : "");
    if (!step.contains("microseconds")) {
      rows.push_back({name, word(step, "status")});
      continue;
    }
    const json& quartiles = step.at("quartiles");
    rows.push_back({name, fixed(step.at("microseconds"), 1),
                    fixed(quartiles.at(0), 1) + " to " + fixed(quartiles.at(1), 1),
                    fixed(step.at("gb_per_second"), 0),
                    fixed(100 * step.at("share_of_copy").get<double>(), 0) + '%'});
    for (const std::string& peer : peers)
      rows.back().push_back(fixed(step.at("ratio_to").at(peer), 2) + "×");
  }
  return text("\n**", markdown_text(heading_of(comparison)), "**\n", markdown_table(rows));
}

std::string all_tables(const json& chapters) {
  Table targets = {{"target", "measured", "wanted", ""}};
  std::set<std::string> cards;
  std::string sections;
  for (const json& chapter : chapters) {
    cards.insert(word(chapter, "device"));
    for (const json& target : chapter.at("targets")) {
      targets.push_back({word(target, "name"), fixed(target.at("measured"), 3) + "×",
                         text(target.at("target").get<double>(), "×"),
                         target.at("met") ? "met" : "missed"});
    }
    const int number = std::stoi(word(chapter, "chapter"));
    sections += text("\n## Chapter ", number, "\n\n![Speeds in chapter ", number, "](figures/",
                     figure_name(word(chapter, "chapter"), "speed"), ")\n\nA device copy moved ",
                     fixed(chapter.at("copy_gb_per_second"), 0), " GB/s in this run.\n");
    for (const json& comparison : chapter.at("comparisons"))
      sections += comparison_table(comparison);
    for (const json& table : chapter.value("tables", json::array())) {
      sections += text("\n**", markdown_text(word(table, "title")), "**\n",
                       markdown_table(table.at("rows")));
    }
  }
  std::string card_names;
  for (const std::string& card : cards) card_names += (card_names.empty() ? "" : ", ") + card;
  return text("\n## Targets\n\nMeasured on: ", card_names,
              ". A ratio is the peer's time over the step's, so above 1 the step is faster.\n",
              markdown_table(targets), sections, '\n');
}

}  // namespace

std::map<std::string, std::string> speed_charts(const std::string& benchmarks) {
  std::map<std::string, std::string> charts;
  const json all = json::parse(benchmarks);
  for (const json& chapter : all.at("chapters")) {
    charts[figure_name(word(chapter, "chapter"), "speed")] =
        draw_chapter(chapter).svg_file("The speed of each step and of its peers");
  }
  return charts;
}

std::string with_benchmark_tables(const std::string& page, const std::string& benchmarks) {
  const std::string first_mark = "<!-- tables begin -->\n";
  const size_t begin = page.find(first_mark);
  const size_t end = page.find("<!-- tables end -->", begin);
  if (end == std::string::npos) {
    throw std::runtime_error(
        "docs/performance.md needs the lines <!-- tables begin --> and <!-- tables end -->");
  }
  return page.substr(0, begin + first_mark.size()) +
         all_tables(json::parse(benchmarks).at("chapters")) + page.substr(end);
}

}  // namespace course
