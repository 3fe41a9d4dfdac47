#include <set>

#include "book/algorithm_figures.hpp"
#include "book/benchmarks.hpp"
#include "book/recorded_run.hpp"

namespace course {
namespace {

using Table = std::vector<std::vector<std::string>>;

constexpr double clear_loss = 1 / 1.25;  // as a ratio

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

std::string titled_table(const std::string& title, const Table& rows) {
  return text("\n**", markdown_text(title), "**\n", markdown_table(rows));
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
    if (!is_timed(step)) {
      rows.push_back({name, word(step, "status")});
      continue;
    }
    const json& quartiles = step.at("quartiles");
    rows.push_back({name, decimals(step.at("microseconds"), 1),
                    decimals(quartiles.at(0), 1) + " to " + decimals(quartiles.at(1), 1),
                    decimals(step.at("gb_per_second"), 0),
                    decimals(100 * step.at("share_of_copy").get<double>(), 0) + '%'});
    for (const std::string& peer : peers)
      rows.back().push_back(decimals(step.at("ratio_to").at(peer), 2) + "×");
  }
  return titled_table(heading_of(comparison), rows);
}

std::string ratio_cell(const json& point) {
  if (!is_timed(point)) return word(point, "status");
  return decimals(ratio_of(point), 2) + (ratio_of(point) < clear_loss ? "× †" : "×");
}

std::string sweep_table(const json& sweep) {
  const std::vector<std::vector<json>> series = series_of(sweep);
  Table rows = {{""}};
  for (const json& point : series.front()) rows.front().push_back(size_text(point.at("size")));
  for (const std::vector<json>& points : series) {
    rows.push_back({word(points.front(), "distribution")});
    for (const json& point : points) rows.back().push_back(ratio_cell(point));
  }
  rows.push_back(
      {text("µs of ", word(sweep, "step"), ", ", word(series.front().front(), "distribution"))});
  for (const json& point : series.front()) {
    rows.back().push_back(is_timed(point) ? decimals(point.at("microseconds"), 1) : "");
  }
  return titled_table(sweep_heading(sweep), rows);
}

// Of the step or of the peer, whichever is wider, as a share of its median.
double spread_of(const json& point) {
  const auto spread = [&](const std::string& side) {
    const std::array<double, 2> quartiles = point.at(side + "quartiles");
    return (quartiles[1] - quartiles[0]) / point.at(side + "microseconds").get<double>();
  };
  return std::max(spread(""), spread("peer_"));
}

std::vector<std::string> sweep_summary(const json& sweep) {
  std::vector<json> points;
  std::ranges::copy_if(sweep.at("points"), std::back_inserter(points), is_timed);
  if (points.empty()) return {sweep_heading(sweep)};
  const auto [worst, best] = std::ranges::minmax(points, {}, ratio_of);
  const auto below = [&](double ratio) {
    return std::ranges::count_if(points,
                                 [=](const json& point) { return ratio_of(point) < ratio; });
  };
  return {sweep_heading(sweep),
          text(ratio_cell(worst), " (", size_text(worst.at("size")), ", ",
               word(worst, "distribution"), ')'),
          ratio_cell(best),
          text(below(1), " of ", points.size()),
          text(below(clear_loss)),
          decimals(100 * spread_of(std::ranges::max(points, {}, spread_of)), 0) + '%'};
}

std::string chapter_section(const json& chapter) {
  const std::string name = word(chapter, "chapter");
  const int number = std::stoi(name);
  std::string section = text("\n## Chapter ", number, "\n\n![Speeds in chapter ", number,
                             "](figures/", figure_name(name, "speed"), ")\n\nA device copy moved ",
                             decimals(chapter.at("copy_gb_per_second"), 0), " GB/s in this run.\n");
  for (const json& comparison : chapter.at("comparisons")) section += comparison_table(comparison);
  for (const json& table : chapter.value("tables", json::array())) {
    section += titled_table(word(table, "title"), table.at("rows"));
  }
  if (sweeps_of(chapter).empty()) return section;
  section += text("\n![Ratios in chapter ", number, ", by size and kind of data](figures/",
                  figure_name(name, "sweep"), ")\n");
  for (const json& sweep : sweeps_of(chapter)) section += sweep_table(sweep);
  return section;
}

std::string setting_of(const json& run) {
  std::set<std::string> settings;
  for (const json& chapter : run.at("chapters")) {
    settings.insert(text(word(chapter, "device"), " with ", word(chapter, "toolkit")));
  }
  std::string listed;
  for (const std::string& setting : settings) listed += (listed.empty() ? "" : "; ") + setting;
  return text("Measured on: ", markdown_text(listed), ", by `", word(run, "command"), "`.\n");
}

std::string all_tables(const json& run) {
  Table targets = {{"target", "measured", "wanted", ""}};
  Table sweeps = {{"", "lowest", "highest", "slower at", "†", "widest spread"}};
  std::string sections;
  for (const json& chapter : run.at("chapters")) {
    for (const json& target : chapter.at("targets")) {
      targets.push_back({word(target, "name"), decimals(target.at("measured"), 3) + "×",
                         text(target.at("target").get<double>(), "×"),
                         target.at("met") ? "met" : "missed"});
    }
    for (const json& sweep : sweeps_of(chapter)) sweeps.push_back(sweep_summary(sweep));
    sections += chapter_section(chapter);
  }
  const std::string overview = sweeps.size() == 1
                                   ? ""
                                   : "\n## All sizes and kinds of data\n\nA † marks a point where "
                                     "the step takes over 1.25 times its peer's time.\n" +
                                         markdown_table(sweeps);
  return text("\n## Targets\n\n", setting_of(run),
              "A ratio is the peer's time over the step's, so above 1 the step is faster.\n",
              markdown_table(targets), overview, sections, '\n');
}

}  // namespace

std::string with_benchmark_tables(const std::string& page, const std::string& benchmarks) {
  const std::string first_mark = "<!-- tables begin -->\n";
  const size_t begin = page.find(first_mark);
  const size_t end = page.find("<!-- tables end -->", begin);
  if (end == std::string::npos) {
    throw std::runtime_error(
        "docs/performance.md needs the lines <!-- tables begin --> and <!-- tables end -->");
  }
  return page.substr(0, begin + first_mark.size()) + all_tables(json::parse(benchmarks)) +
         page.substr(end);
}

}  // namespace course
