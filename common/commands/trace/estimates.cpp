#include "commands/trace/estimates.hpp"

#include <cmath>
#include <map>
#include <span>

#include "base/text.hpp"
#include "commands/trace/log_plot.hpp"
#include "emulator/recorder/recording.hpp"

namespace course {
namespace {

using Launches = std::span<const emu::LaunchReport>;

// All but its number.
std::string launch_cells(const emu::LaunchReport& launch) {
  constexpr int bar_width = 80;
  const emu::Estimate time = estimate(launch.workload, emu::chosen_card());
  const emu::Occupancy& occupancy = time.occupancy;
  const emu::Bound bound = time.limits.largest();
  const std::string share =
      fmt::format("{:.{}f}%", 100 * occupancy.share, occupancy.share < 0.1 ? 2 : 0);
  Drawing bar{bar_width + 2, 12};
  bar.box(1, 1, bar_width, 10, "frame");
  bar.box(1, 1, static_cast<int>(std::ceil(bar_width * occupancy.share)), 10, "step");
  return fmt::format(
      "<td>{}<td class=\"count\">{}<td>{}<td class=\"count\">{}"
      "<td class=\"count\">{:g}, by {}<td class=\"count\">{:.2g}<td>It {}\n",
      escaped(launch.kernel), emu::describe_time(time.microseconds),
      bar.inline_svg(share + " of the card's threads"), share, occupancy.blocks,
      occupancy.limited_by, occupancy.waves,
      escaped(emu::describe_bound(bound, launch.costliest_line(bound))));
}

std::string roofline_html(Launches launches) {
  const emu::Card& card = emu::chosen_card();
  const double cycles = card.multiprocessors * card.clock_ghz;
  std::vector<std::pair<std::string, double>> roofs = {{"floats", 2 * card.float_lanes * cycles}};
  struct Point {
    size_t number;
    double per_byte;
    double per_ns;
  };
  std::vector<Point> points;
  LogPlot::Axis across{"operations for each byte of global memory", 0.1, 1000, 480};
  LogPlot::Axis up{"billions of operations each second", 100, 0, 240};
  for (size_t number = 1; number <= launches.size(); ++number) {
    const emu::Workload& workload = launches[number - 1].workload;
    const double products = workload.total[emu::Demand::tensor_products];
    const double operations = workload.total[emu::Demand::operations] + 2 * products;
    const double bytes =
        workload.total[emu::Demand::read_bytes] + workload.total[emu::Demand::written_bytes];
    if (operations == 0 || bytes == 0) continue;
    if (products != 0 && roofs.size() == 1)
      roofs.emplace_back("tensor cores", 2 * card.tensor_products * cycles);
    const Point& point = points.emplace_back(Point{
        number, operations / bytes, operations / estimate(workload, card).microseconds / 1000});
    across.low = std::min(across.low, point.per_byte);
    across.high = std::max(across.high, point.per_byte);
    up.low = std::min(up.low, point.per_ns);
  }
  if (points.empty()) return "";
  up.high = 2 * roofs.back().second;

  LogPlot plot(across, up);
  Drawing& drawing = plot.drawing;
  for (const auto& [name, height] : roofs) {
    const int ridge = plot.x(height / card.memory_gb_per_s);
    const double start = std::max(plot.left(), up.low / card.memory_gb_per_s);
    drawing.line(plot.x(start), plot.y(start * card.memory_gb_per_s), ridge, plot.y(height),
                 "series1");
    drawing.line(ridge, plot.y(height), plot.x(plot.right()), plot.y(height), "series1");
    drawing.label(plot.x(plot.right()) - 4, plot.y(height) - 5, name, "end");
  }
  // Like launches fall on one spot, and only the first gets its number.
  std::map<std::pair<int, int>, size_t> spots;
  for (const Point& point : points) {
    const int x = plot.x(point.per_byte);
    const int y = plot.y(point.per_ns);
    drawing.dot(x, y, "working");
    if (spots.try_emplace({x / 16, y / 12}).second)
      drawing.label(x + 7, y + 4, fmt::to_string(point.number));
  }
  return fmt::format(
      "<h3>Roofline</h3><p>No launch can lie above the roof. Its slope is the memory's {:g} GB/s, "
      "and its "
      "flat part is the most arithmetic that the card can do. A launch far below the roof is "
      "limited by "
      "something else, which on a small input is mostly the launch itself.</p>{}",
      card.memory_gb_per_s,
      drawing.inline_svg("Each launch's arithmetic, under the card's roofline"));
}

bool overlaps(const emu::TimedWork& work, std::span<const emu::TimedWork> all) {
  constexpr double rounding = 1e-6;
  return std::ranges::any_of(all, [&](const emu::TimedWork& other) {
    return &other != &work && other.start_us + rounding < work.start_us + work.estimate_us &&
           work.start_us + rounding < other.start_us + other.estimate_us;
  });
}

std::string timeline_html(const std::vector<emu::TimedWork>& whole) {
  constexpr size_t most_drawn = 400;
  constexpr int left = 80;
  constexpr int width = 800;
  constexpr int pitch = 26;
  const std::span shown = std::span(whole).first(std::min(whole.size(), most_drawn));
  double end = 0;
  std::map<unsigned, int> rows;
  for (const emu::TimedWork& work : shown) {
    end = std::max(end, work.start_us + work.estimate_us);
    rows[work.stream] = 0;
  }
  Drawing drawing{left + width + 4, 0};
  for (auto& [stream, y] : rows) {
    y = std::exchange(drawing.height, drawing.height + pitch);
    drawing.label(0, y + 14, fmt::format("stream {}", stream));
  }
  size_t overlapping = 0;
  for (const emu::TimedWork& work : shown) {
    const int x = left + static_cast<int>(width * work.start_us / end);
    const int length = std::max(1, static_cast<int>(width * work.estimate_us / end));
    const int y = rows[work.stream];
    const std::string name = work.engine == emu::Engine::kernels     ? work.name
                             : work.engine == emu::Engine::to_device ? "copy in"
                                                                     : "copy out";
    drawing.shapes += fmt::format("<g><title>{}: {}</title>", escaped(name),
                                  emu::describe_time(work.estimate_us));
    drawing.box(x, y + 1, length, pitch - 8,
                work.engine == emu::Engine::kernels ? "write" : "read");
    if (name.size() * letter_width + 4 <= static_cast<size_t>(length))
      drawing.label(x + 3, y + 14, name);
    drawing.shapes += "</g>";
    if (!overlaps(work, shown)) continue;
    ++overlapping;
    drawing.line(x, y + pitch - 5, x + length, y + pitch - 5, "barrier");
  }
  drawing.line(left, drawing.height + 2, left + width, drawing.height + 2, "rule");
  drawing.label(left, drawing.height + 16, "0");
  drawing.label(left + width, drawing.height + 16, emu::describe_time(end), "end");
  drawing.height += 20;
  return fmt::format(
      "<h3>Streams</h3><p>Copies to and from the host are blue, and work on the device is orange. "
      "Point at a "
      "bar for its name. In a gap, the host is still queueing or waking up. {}{}</p>{}",
      overlapping == 0
          ? "Nothing overlaps."
          : fmt::format("The {} underlined bars overlap with other work.", overlapping),
      shown.size() < whole.size() ? fmt::format(" Only the first {} are drawn.", most_drawn) : "",
      drawing.inline_svg("When each launch and copy would run, stream by stream"));
}

}  // namespace

std::string estimates_html(const emu::Report& report) {
  if (report.timeline.empty() || report.has_error()) return "";
  const Launches launches =
      std::span(report.launches)
          .first(std::min<size_t>(report.launches.size(), emu::recording::most_launches));
  std::string table;
  // Like launches that follow each other share a row.
  for (size_t first = 0, end = 0; first < launches.size(); first = end) {
    const std::string cells = launch_cells(launches[first]);
    while (end < launches.size() && launch_cells(launches[end]) == cells) ++end;
    table += fmt::format("<tr><td class=\"count\">{}{}{}", first + 1,
                         end == first + 1 ? "" : fmt::format(" to {}", end), cells);
  }
  if (!table.empty()) {
    table =
        "<table><tr><th>launch<th>kernel<th>estimate<th colspan=\"2\">occupancy<th>blocks that "
        "fit<th>waves<th>why\n" +
        table +
        "</table><p>Occupancy is the share of the card's threads that a launch fills. A wave is as "
        "many "
        "blocks as fit on all multiprocessors at once. Registers can lower both, and are not known "
        "here.</p>";
  }
  return fmt::format(
      "<section><h2 id=\"estimates\">Estimates for the {}</h2>\n<p>This run would take about {}. "
      "That is worked "
      "out from the counts, and is not a measurement.</p>\n{}{}{}</section>\n",
      escaped(emu::chosen_card().label()), emu::describe_time(report.estimate_us()), table,
      roofline_html(launches), timeline_html(report.timeline));
}

}  // namespace course
