#include "commands/trace/pictures.hpp"

#include <fstream>

#include "base/text.hpp"
#include "commands/trace/cells.hpp"

namespace course {
namespace {

constexpr int padding = 8;
constexpr int text_height = 14;

// Breaks at spaces, and gives up after a few lines.
std::vector<std::string> wrapped(std::string words, int width) {
  constexpr size_t most_lines = 3;
  const size_t room = width / letter_width;
  std::vector<std::string> lines;
  while (words.size() > room) {
    if (lines.size() + 1 == most_lines) {
      words = words.substr(0, room - 3) + "...";
      break;
    }
    const size_t space = words.rfind(' ', room);
    lines.push_back(words.substr(0, space == std::string::npos ? room : space));
    words.erase(0, lines.back().size() + (space != std::string::npos));
  }
  lines.push_back(words);
  return lines;
}

Drawing draw_code(const emu::Location& place, const std::string& source, const std::string& remark,
                  int width) {
  const std::vector<std::string> lines =
      wrapped(source.substr(0, source.find("  //")), width - 2 * padding);
  Drawing code{width, 4 * text_height + padding};
  code.box(1, 1, width - 2, code.height - 1, "header");
  const std::string file = std::filesystem::path(place.file).filename();
  code.label(padding, text_height, fmt::format("{}:{}{}", file, place.line, remark), "faint");
  for (int line = 0; const std::string& words : lines) {
    code.label(padding, (2 + line++) * text_height + 1, words, "code");
  }
  return code;
}

// The cells on both sides, and the threads between them.
Drawing draw_flow(const recording::Launch& launch, const Moment& moment, unsigned first,
                  unsigned count) {
  constexpr int lane_width = 40;
  const CellColumn read = draw_cells(launch, moment, Side::read);
  const CellColumn written = draw_cells(launch, moment, Side::written);
  const auto lane_y = [&](unsigned thread) {
    return static_cast<int>(thread - first + 1) * row_height + row_height / 2;
  };
  // Steep lines need room, or they merge into a band.
  const auto link_width = [&](const CellColumn& column) {
    int steepest = 0;
    for (const auto& link : column.links)
      steepest = std::max(steepest, std::abs(link.y - lane_y(link.thread)));
    return std::clamp(steepest / 3, 48, 150);
  };
  const int lanes_x = read.links.empty() ? padding : read.drawing.width + link_width(read);
  const int written_x = lanes_x + lane_width + link_width(written);

  Drawing flow{lanes_x + lane_width + padding, static_cast<int>(count + 1) * row_height};
  flow.label(lanes_x + lane_width / 2 - 2, 11, "thread", "strong middle");
  const std::vector<bool> working = moment.working_threads(launch.block_size);
  for (unsigned thread = first; thread < first + count; ++thread) {
    const int y = lane_y(thread);
    flow.shapes += "<g class=\"lane\">";
    for (const auto& link : read.links) {
      if (link.thread != thread) continue;
      flow.line(read.drawing.width, link.y, lanes_x, y, link.races ? "race" : "from");
    }
    for (const auto& link : written.links) {
      if (link.thread != thread) continue;
      flow.line(lanes_x + lane_width - 4, y, written_x, link.y, link.races ? "race" : "to");
    }
    flow.dot(lanes_x + 4, y, working[thread] ? "working" : "idle");
    flow.label(lanes_x + 12, y + 4, fmt::to_string(thread), working[thread] ? "strong" : "faint");
    flow.shapes += "</g>";
  }
  flow.place(0, 0, read.drawing);
  if (!written.links.empty()) flow.place(written_x, 0, written.drawing);
  return flow;
}

}  // namespace

std::string source_text(const emu::Location& place) {
  static std::map<std::string, std::vector<std::string>> files;
  const auto [file, is_new] = files.try_emplace(place.file);
  if (is_new) {
    std::ifstream in(place.file);
    for (std::string line; std::getline(in, line);) file->second.push_back(line);
  }
  if (place.line == 0 || place.line > file->second.size()) return "";
  std::string line = file->second[place.line - 1];
  line.erase(line.find_last_not_of(" \t\r") + 1);
  return line.erase(0, line.find_first_not_of(" \t"));
}

Drawing draw_moment(const recording::Launch& launch, const Moment& moment, unsigned first,
                    unsigned count, const std::string& description) {
  constexpr int least_width = 270;
  const Drawing flow = draw_flow(launch, moment.of_threads(first, first + count), first, count);
  // A request belongs to the whole warp, also where only some of its lanes are drawn.
  const unsigned warp_begin = first / warp_size * warp_size;
  const std::vector<std::string> costs =
      costs_of(launch, moment.of_threads(warp_begin, warp_begin + warp_size));

  int width = std::max(least_width, flow.width + 2 * padding);
  for (const std::string& cost : costs) {
    width = std::max(width, static_cast<int>(cost.size()) * letter_width + padding);
  }
  Drawing content;
  content.place(
      0, 0,
      draw_code(moment.place, description.empty() ? source_text(moment.place) : description,
                moment.turns > 1 ? fmt::format(", {} times", moment.turns) : "", width));
  content.place((width - flow.width) / 2, content.height + 4, flow);
  for (const std::string& cost : costs) {
    content.height += text_height;
    content.label(padding, content.height + 2, cost);
  }

  Drawing panel{width + 1, content.height + padding + 3};
  panel.box(0, 0, width, panel.height - 1, "frame");
  panel.place(0, 0, content);
  return panel;
}

Drawing draw_barrier(int height) {
  Drawing barrier{16, height};
  const int middle = std::min(height / 2, 160);
  barrier.line(8, 0, 8, middle - 30, "barrier");
  barrier.line(8, middle + 30, 8, height, "barrier");
  barrier.shapes += fmt::format(
      "<text transform=\"translate(12 {}) rotate(-90)\" class=\"strong middle\">barrier</text>",
      middle);
  return barrier;
}

Drawing draw_activity(const std::vector<bool>& working) {
  constexpr int height = 14;
  const int threads = static_cast<int>(working.size());
  const int lanes = warp_size;
  const int pitch = threads <= 64 ? 6 : threads <= 256 ? 2 : 1;
  const auto x_of = [&](int thread) { return 1 + thread * pitch + thread / lanes * 4; };
  Drawing strip{x_of(threads) + 2, height + 2};
  for (int warp = 0; warp < threads; warp += lanes) {
    const int end = std::min(warp + lanes, threads);
    strip.box(x_of(warp), 1, (end - warp) * pitch, height, "frame");
    for (int begin = warp; begin < end;) {
      int after = begin;
      while (after < end && working[after]) ++after;
      if (after > begin) strip.box(x_of(begin), 1, (after - begin) * pitch, height, "working");
      begin = after + 1;
    }
  }
  return strip;
}

Drawing draw_race(const recording::Launch& launch, const recording::Race& race) {
  constexpr int side_width = 360;
  constexpr int link_width = 90;
  const int cell_width = static_cast<int>(race.cell.size()) * letter_width + 4 * padding;
  const int cell_x = side_width + link_width;
  const int y = 54;

  Drawing picture;
  const auto draw_racer = [&](const recording::Racer& racer, int x, int link_x) {
    constexpr const char* verbs[] = {"reads", "writes", "updates"};
    picture.label(x + 1, text_height, racer.who, "strong");
    const emu::Location& place = launch.places.at(racer.site);
    picture.place(x, text_height + 6, draw_code(place, source_text(place), "", side_width));
    picture.line(link_x, y, link_x + link_width, y, "race");
    picture.label(link_x + link_width / 2, y - 8, verbs[static_cast<size_t>(racer.verb)],
                  "alarm middle");
  };
  draw_racer(race.earlier, 0, side_width);
  draw_racer(race.later, cell_x + cell_width + link_width, cell_x + cell_width);
  picture.box(cell_x, y - 14, cell_width, 28, "raced");
  picture.label(cell_x + cell_width / 2, y + 4, race.cell, "strong middle");
  picture.label(cell_x + cell_width / 2, y + 30, "in either order", "alarm middle");
  picture.height += 4;
  return picture;
}

}  // namespace course
