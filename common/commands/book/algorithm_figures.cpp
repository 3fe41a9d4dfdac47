#include "commands/book/algorithm_figures.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands/trace/capture.hpp"
#include "commands/trace/pictures.hpp"

namespace course {
namespace {

struct Panel {
  Drawing drawing;
  bool after_barrier;
};

std::vector<Panel> panels_of(const nlohmann::json& wanted, const recording::Launch& launch) {
  const unsigned first = wanted.value("first_thread", 0u);
  const unsigned threads = wanted.value("threads", 16u);
  // For a piece of each line to draw, what it does. The line itself would give the step away.
  const std::map<std::string, std::string> lines = wanted.at("lines");
  size_t to_skip = wanted.value("skip", 0u);

  std::vector<Panel> panels;
  bool after_barrier = false;
  for (const Moment& moment : timeline_of(launch, launch.blocks.at(0))) {
    after_barrier = after_barrier || moment.is_barrier;
    const std::string source = source_text(moment.place);
    const auto line = std::ranges::find_if(
        lines, [&](auto& each) { return source.find(each.first) != source.npos; });
    if (moment.of_threads(first, first + threads).deeds.empty() || line == lines.end()) continue;
    if (to_skip > 0) {
      --to_skip;
      continue;
    }
    panels.push_back({draw_moment(launch, moment, first, threads, line->second),
                      after_barrier && !panels.empty()});
    after_barrier = false;
    if (panels.size() == wanted.value("most", 3u)) break;
  }
  return panels;
}

Drawing arranged(const std::vector<Panel>& panels) {
  constexpr int widest = 1080;
  constexpr int gap = 6;
  Drawing figure;
  int x = 0;
  int y = 0;
  for (const auto& [drawing, after_barrier] : panels) {
    if (x + drawing.width > widest && x != 0) {
      x = 0;
      y = figure.height + 2 * gap;
    }
    if (after_barrier) {
      const Drawing barrier = draw_barrier(drawing.height);
      figure.place(x, y, barrier);
      x += barrier.width + gap;
    }
    figure.place(x, y, drawing);
    x += drawing.width + gap;
  }
  return figure;
}

}  // namespace

std::string figure_name(const std::string& chapter_name, const std::string& name) {
  return fmt::format("{}{}.svg", chapter_name.substr(0, chapter_name.find('_') + 1), name);
}

std::map<std::string, std::string> algorithm_figures(const Context& context,
                                                     const ChapterInfo& chapter) {
  const sys::Path list = chapter.harness_file("figures.json");
  std::map<std::string, std::string> figures;
  if (!std::filesystem::exists(list)) return figures;
  for (const nlohmann::json& wanted : nlohmann::json::parse(sys::read_file(list))) {
    const std::string name = figure_name(chapter.name, wanted.at("name"));
    const ChosenStep chosen = context.catalog.choose(wanted.at("step")).at(0);
    CaptureSettings settings{.budget_case = wanted.value("case", ""),
                             .block = wanted.value("block", 0u)};
    if (wanted.contains("size")) settings.size = wanted.at("size").get<uint64_t>();
    settings.seed = wanted.value("seed", settings.seed);
    const Capture capture =
        capture_step(context, chosen, context.solutions() / chosen.step->file, settings);
    if (!capture.fine)
      throw std::runtime_error(fmt::format("{}: the step fails\n{}", name, capture.message));

    const size_t launch = wanted.value("launch", 1u) - 1;
    const bool ran = launch < capture.launches.size() && !capture.launches[launch].blocks.empty();
    const std::vector<Panel> panels =
        ran ? panels_of(wanted, capture.launches[launch]) : std::vector<Panel>{};
    if (panels.size() != wanted.value("most", 3u)) {
      throw std::runtime_error(
          fmt::format("{} asks for more of {} than step {} does. Has the solution changed?",
                      list.string(), name, chosen.step->id));
    }
    figures[name] = arranged(panels).svg_file(wanted.at("caption").get<std::string>());
  }
  return figures;
}

}  // namespace course
