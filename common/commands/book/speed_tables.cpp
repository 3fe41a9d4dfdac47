#include <set>

#include "commands/book/algorithm_figures.hpp"
#include "commands/book/benchmarks.hpp"
#include "commands/book/recorded_run.hpp"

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
  return fmt::format("\n**{}**\n{}", markdown_text(title), markdown_table(rows));
}

std::string comparison_table(const json& comparison) {
  Table rows = {{"", "time, µs", "quartiles, µs", "GB/s", "of a copy"}};
  const auto has_flops = [](const json& step) { return step.contains("tflop_per_second"); };
  if (std::ranges::any_of(timed_steps(comparison), has_flops)) rows.front().emplace_back("TFLOP/s");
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
    if (has_flops(step)) rows.back().push_back(decimals(step.at("tflop_per_second"), 1));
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
  rows.push_back({fmt::format("µs of {}, {}", word(sweep, "step"),
                              word(series.front().front(), "distribution"))});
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

std::string pytorch_table(const json& sweep) {
  Table rows = {{"", fmt::format("µs of {}", word(sweep, "step")), "µs of the peer", "ratio"}};
  for (const json& point : sweep.at("points")) {
    rows.push_back({word(point, "label"), decimals(point.at("microseconds"), 1),
                    decimals(point.at("peer_microseconds"), 1), ratio_cell(point)});
  }
  return titled_table(sweep_heading(sweep), rows);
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
          decimals(median_of(ratios_of(sweep)), 2) + "×",
          fmt::format("{} ({}, {})", ratio_cell(worst), size_text(worst.at("size")),
                      word(worst, "distribution")),
          ratio_cell(best),
          fmt::format("{} of {}", below(1), points.size()),
          fmt::to_string(below(clear_loss)),
          decimals(100 * spread_of(std::ranges::max(points, {}, spread_of)), 0) + '%'};
}

std::string page_name(const json& chapter) {
  return fmt::format("measurements/{}.md", word(chapter, "chapter"));
}

std::string chapter_page(const json& chapter) {
  std::string page = fmt::format(
      "# Measurements of chapter {}\n\n"
      "[Performance](../performance.md) has the card, the method and the charts. "
      "A device copy moved {:.0f} GB/s in this run.\n",
      std::stoi(word(chapter, "chapter")), chapter.at("copy_gb_per_second").get<double>());
  for (const json& comparison : chapter.at("comparisons")) page += comparison_table(comparison);
  for (const json& table : chapter.value("tables", json::array())) {
    page += titled_table(word(table, "title"), table.at("rows"));
  }
  for (const json& sweep : sweeps_of(chapter)) page += sweep_table(sweep);
  if (!chapter.contains("pytorch")) return page;
  page += fmt::format("\n## Beside PyTorch\n\nPyTorch {}, on an {}.\n",
                      markdown_text(word(chapter.at("pytorch"), "torch")),
                      markdown_text(word(chapter.at("pytorch"), "device")));
  for (const json& sweep : pytorch_sweeps_of(chapter)) page += pytorch_table(sweep);
  return page;
}

std::string chapter_section(const json& chapter) {
  const std::string name = word(chapter, "chapter");
  const int number = std::stoi(name);
  std::string section = fmt::format(
      "\n## Chapter {0}\n\n[The tables]({1}) have every time.\n\n![Speeds in chapter "
      "{0}](figures/{2})\n",
      number, page_name(chapter), figure_name(name, "speed"));
  if (sweeps_of(chapter).empty()) return section;
  return section + fmt::format("![Ratios in chapter {}, by size and kind of data](figures/{})\n",
                               number, figure_name(name, "sweep"));
}

std::string setting_of(const json& run) {
  std::set<std::string> settings;
  for (const json& chapter : run.at("chapters")) {
    settings.insert(fmt::format("{} with {}", word(chapter, "device"), word(chapter, "toolkit")));
  }
  std::string listed;
  for (const std::string& setting : settings) listed += (listed.empty() ? "" : "; ") + setting;
  return fmt::format("Measured on: {}, by `{}`.\n", markdown_text(listed), word(run, "command"));
}

std::string all_tables(const json& run) {
  Table targets = {{"target", "measured", "wanted", ""}};
  Table sweeps = {{"", "median", "lowest", "highest", "slower at", "†", "widest spread"}};
  std::string sections;
  for (const json& chapter : run.at("chapters")) {
    for (const json& target : chapter.at("targets")) {
      targets.push_back({word(target, "name"), decimals(target.at("measured"), 3) + "×",
                         fmt::format("{:g}×", target.at("target").get<double>()),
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
  return fmt::format(
      "\n"
      "## Targets\n"
      "\n"
      "{}A ratio is the peer's time over the step's, so above 1 the step is faster.\n{}{}{}\n",
      setting_of(run), markdown_table(targets), overview, sections);
}

}  // namespace

std::string recorded_benchmarks(const sys::Path& docs) {
  json run = json::parse(sys::read_file(docs / "benchmarks.json"));
  const json pytorch = json::parse(sys::read_file(docs / "benchmarks_pytorch.json"));
  for (json& chapter : run.at("chapters")) {
    if (chapter.at("chapter") == pytorch.at("chapter")) chapter["pytorch"] = pytorch;
  }
  return run.dump();
}

std::map<std::string, std::string> measurement_pages(const std::string& benchmarks) {
  std::map<std::string, std::string> pages;
  const json run = json::parse(benchmarks);
  for (const json& chapter : run.at("chapters")) pages[page_name(chapter)] = chapter_page(chapter);
  return pages;
}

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
