#include <cmath>
#include <map>

#include "commands/book/algorithm_figures.hpp"
#include "commands/book/benchmarks.hpp"
#include "commands/book/recorded_run.hpp"
#include "commands/trace/svg.hpp"

namespace course {
namespace {

bool counts_arithmetic(const json& step) { return step.contains("tflop_per_second"); }

double speed_of(const json& step) {
  return step.at(counts_arithmetic(step) ? "tflop_per_second" : "gb_per_second");
}

// All bars of bytes have one scale. Each job that counts its arithmetic has a scale of its own.
std::string scale_of(const json& comparison) {
  return std::ranges::any_of(timed_steps(comparison), counts_arithmetic) ? word(comparison, "job")
                                                                         : "";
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
    const double speed = speed_of(step);
    const int bar = std::max(1, static_cast<int>(std::lround(longest_bar * speed / top_speed)));
    const int y = std::exchange(chart.height, chart.height + pitch);
    chart.label(name_width - 8, y + 11, row_name(step), "end");
    chart.box(name_width, y + 1, bar, pitch - 5, step.at("peer") ? "peer" : "step");
    chart.label(name_width + bar + 6, y + 11,
                fmt::format("{} µs, {} {}", decimals(time, 1), decimals(speed, speed < 10 ? 1 : 0),
                            counts_arithmetic(step) ? "TFLOP/s" : "GB/s"));
  }
  return chart;
}

// A "copy of SHAPE" is the peer of the job on that shape which follows it, so they share a heading.
std::vector<json> with_copies_as_peers(const json& comparisons) {
  std::vector<json> shown;
  for (json comparison : comparisons) {
    const std::string previous = shown.empty() ? "" : word(shown.back(), "label");
    if (previous.starts_with("copy of ") &&
        word(comparison, "label").ends_with(previous.substr(previous.find(' ')))) {
      for (const json& copy : shown.back().at("steps")) comparison.at("steps").push_back(copy);
      shown.pop_back();
    }
    shown.push_back(std::move(comparison));
  }
  return shown;
}

Drawing draw_chapter(const json& chapter) {
  const std::vector<json> comparisons = with_copies_as_peers(chapter.at("comparisons"));
  size_t longest_name = 0;
  std::map<std::string, double> top_speeds;
  for (const json& comparison : comparisons) {
    for (const json& step : timed_steps(comparison)) {
      longest_name = std::max(longest_name, row_name(step).size());
      double& top_speed = top_speeds[scale_of(comparison)];
      top_speed = std::max(top_speed, speed_of(step));
    }
  }
  const char* shown = top_speeds.size() > top_speeds.count("") ? "speed" : "GB/s";
  Drawing chart{0, 16};
  chart.label(0, 10,
              fmt::format("{}. Bars show {}: dark for steps, light for their peers.",
                          word(chapter, "device"), shown),
              "faint");
  for (const json& comparison : comparisons) {
    chart.place(0, chart.height + 8,
                draw_comparison(comparison, static_cast<int>(longest_name) * letter_width + 16,
                                top_speeds[scale_of(comparison)]));
  }
  return chart;
}

std::string series_style(size_t number) { return fmt::format("series{}", number + 1); }

// Ratios over sizes, both on logarithmic scales.
Drawing draw_sweep(const json& sweep) {
  constexpr int left = 44;
  constexpr int top = 28;
  constexpr int plot_height = 150;
  constexpr int pitch = 56;
  const std::vector<std::vector<json>> series = series_of(sweep);
  double lowest = -1;  // as powers of two
  double highest = 1;
  for (const json& point : sweep.at("points")) {
    if (!is_timed(point)) continue;
    lowest = std::min(lowest, std::floor(std::log2(ratio_of(point))));
    highest = std::max(highest, std::ceil(std::log2(ratio_of(point))));
  }
  const auto x_of = [](size_t place) { return left + static_cast<int>(place) * pitch; };
  const auto y_of = [&](double power) {
    return top +
           static_cast<int>(std::lround(plot_height * (highest - power) / (highest - lowest)));
  };
  const int right = x_of(series.front().size() - 1);

  Drawing chart{std::max<int>(right + pitch / 2, sweep_heading(sweep).size() * letter_width),
                top + plot_height + 24};
  chart.label(0, 12, sweep_heading(sweep), "strong");
  for (int power = static_cast<int>(lowest); power <= highest; ++power) {
    chart.line(left, y_of(power), right, y_of(power), power == 0 ? "rule" : "frame");
    chart.label(left - 6, y_of(power) + 4, fmt::format("{:g}×", std::exp2(power)), "end");
  }
  for (size_t place = 0; place < series.front().size(); ++place) {
    chart.label(x_of(place), top + plot_height + 16, size_text(series.front()[place].at("size")),
                "middle");
  }
  for (size_t number = 0; number < series.size(); ++number) {
    const std::vector<json>& points = series[number];
    for (size_t place = 1; place < points.size(); ++place) {
      if (!is_timed(points[place - 1]) || !is_timed(points[place])) continue;
      chart.line(x_of(place - 1), y_of(std::log2(ratio_of(points[place - 1]))), x_of(place),
                 y_of(std::log2(ratio_of(points[place]))), series_style(number));
    }
  }
  return chart;
}

Drawing draw_sweeps(const json& chapter) {
  constexpr int key_width = 116;
  Drawing chart{0, 36};
  chart.label(0, 10,
              word(chapter, "device") + ". The peer's time over the step's: higher is better.",
              "faint");
  const std::vector<std::vector<json>> series = series_of(sweeps_of(chapter).front());
  for (size_t number = 0; number < series.size(); ++number) {
    const int x = static_cast<int>(number) * key_width;
    chart.line(x, 26, x + 40, 26, series_style(number));
    chart.label(x + 46, 30, word(series[number].front(), "distribution"));
  }
  for (const json& sweep : sweeps_of(chapter)) chart.place(0, chart.height + 8, draw_sweep(sweep));
  return chart;
}

}  // namespace

std::map<std::string, std::string> speed_charts(const std::string& benchmarks) {
  std::map<std::string, std::string> charts;
  const json all = json::parse(benchmarks);
  for (const json& chapter : all.at("chapters")) {
    charts[figure_name(word(chapter, "chapter"), "speed")] =
        draw_chapter(chapter).svg_file("The speed of each step and of its peers");
    if (sweeps_of(chapter).empty()) continue;
    charts[figure_name(word(chapter, "chapter"), "sweep")] = draw_sweeps(chapter).svg_file(
        "The tuned steps against their peers, by size and kind of data");
  }
  return charts;
}

}  // namespace course
