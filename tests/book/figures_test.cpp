#include <regex>
#include <sstream>

#include "book/pages.hpp"
#include "commands/book/algorithm_figures.hpp"
#include "commands/book/benchmarks.hpp"
#include "commands/trace/svg.hpp"

using namespace course;
using namespace course::test;

// What a figure says that its threads do. Its values may differ from one standard library to the
// next.
static std::string code_in(const std::string& svg) {
  std::string code;
  std::istringstream lines(svg);
  for (std::string line; std::getline(lines, line);) {
    const size_t at = line.find("class=\"code\"");
    if (at != std::string::npos) code += line.substr(at) + '\n';
  }
  return code;
}

TEST_CASE("each lesson shows its speed chart, and up-to-date pictures of its algorithm") {
  for (const ChapterInfo& chapter : context().catalog.chapters()) {
    INFO(chapter.name, ": run ./course figures");
    std::set<std::string> shown;
    for (const Markdown::Link& link :
         Markdown(sys::read_file(chapter.folder / "README.md")).links) {
      if (link.is_image) shown.insert(sys::Path(link.path).filename());
    }
    // Chapter 0 races no library.
    CHECK(shown.contains(figure_name(chapter.name, "speed")) == (chapter.number != 0));

    const std::map<std::string, std::string> figures = algorithm_figures(context(), chapter);
    CHECK(!figures.empty());
    for (const auto& [name, svg] : figures) {
      CHECK_MESSAGE(shown.contains(name), name);
      CHECK(!code_in(svg).empty());
      CHECK(code_in(sys::read_file(root / "docs/figures" / name)) == code_in(svg));
    }
  }
}

TEST_CASE("the charts and tables are those of the recorded benchmarks") {
  const Shell shell;
  REQUIRE(shell.course({"figures", "--speed", "--output", shell.folder() / "docs"}).status == 0);
  size_t files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(shell.folder() / "docs")) {
    if (!entry.is_regular_file()) continue;
    const sys::Path file = entry.path().lexically_relative(shell.folder());
    const bool same = sys::read_file(root / file) == sys::read_file(entry);
    CHECK_MESSAGE(same, file.string(), " is out of date: run ./course figures --speed");
    ++files;
  }
  const std::string benchmarks = recorded_benchmarks(root / "docs");
  const std::string readme = sys::read_file(root / "README.md");
  CHECK((with_headlines(readme, benchmarks) == readme));
  CHECK(files == speed_charts(benchmarks).size() + measurement_pages(benchmarks).size() + 3);
  CHECK(files > context().catalog.chapters().size());
}

TEST_CASE("the tables replace only what lies between the marks") {
  const std::string benchmarks = R"({"command": "./course bench",
    "chapters": [{"chapter": "07_x", "device": "Card", "toolkit": "Kit 1",
    "sweeps": [{"label": "job", "step": "7.4", "peer": "cub", "points": [
      {"size": 4, "distribution": "uniform", "microseconds": 4, "quartiles": [3, 5],
       "peer_microseconds": 3, "peer_quartiles": [3, 3]},
      {"size": 4, "distribution": "sorted", "status": "wrong"},
      {"size": 16, "distribution": "uniform", "microseconds": 4, "quartiles": [4, 4],
       "peer_microseconds": 8, "peer_quartiles": [8, 8]},
      {"size": 16, "distribution": "sorted", "microseconds": 10, "quartiles": [10, 10],
       "peer_microseconds": 9, "peer_quartiles": [9, 9]}]}],
    "copy_gb_per_second": 100, "targets": [{"name": "a|b", "measured": 0.5, "target": 1, "met": false}],
    "comparisons": [{"label": "job", "size": 8, "steps": [
      {"id": "7.1", "title": "slow", "peer": false, "microseconds": 4, "quartiles": [3, 5],
       "gb_per_second": 25, "share_of_copy": 0.25, "ratio_to": {"cub": 0.5}},
      {"id": "cub", "title": "CUB", "peer": true, "microseconds": 2, "quartiles": [2, 2],
       "gb_per_second": 50, "share_of_copy": 0.5, "ratio_to": {"cub": 1}}]}]}]})";
  const std::string page = with_benchmark_tables(
      "top\n<!-- tables begin -->\nold\n<!-- tables end -->\nend\n", benchmarks);
  CHECK(page.starts_with("top\n<!-- tables begin -->\n"));
  CHECK(page.ends_with("<!-- tables end -->\nend\n"));
  CHECK(!contains(page, "old"));
  CHECK(contains(page, "| a\\|b | 0.500× | 1× | missed |"));
  const std::string tables = measurement_pages(benchmarks).at("measurements/07_x.md");
  CHECK(contains(page, "](measurements/07_x.md)"));
  CHECK(contains(tables, "| 7.1 slow | 4.0 | 3.0 to 5.0 | 25 | 25% | 0.50× |"));
  CHECK(contains(page, "Card with Kit 1, by `./course bench`"));
  CHECK(contains(tables, "| uniform | 0.75× † | 2.00× |\n| sorted | wrong | 0.90× |"));
  CHECK(contains(page, "| 0.75× † (2^2, uniform) | 2.00× | 2 of 3 | 1 | 50% |"));
  CHECK_THROWS(with_benchmark_tables("no marks", benchmarks));

  const std::string chart = speed_charts(benchmarks).at("07_speed.svg");
  CHECK(contains(chart, "width=\"150\" height=\"13\" class=\"step\""));
  CHECK(contains(chart, "width=\"300\" height=\"13\" class=\"peer\""));
  // A ratio of 2 is at the top of the plot.
  CHECK(contains(speed_charts(benchmarks).at("07_sweep.svg"), "L100 28\" class=\"series1\""));
}

TEST_CASE("a sweep's chart has room for its whole key") {
  const std::string chart =
      speed_charts(sys::read_file(sys::Path(COURSE_SOURCE_DIR) / "docs/benchmarks.json"))
          .at("06_sweep.svg");
  std::smatch width;
  std::smatch last;
  REQUIRE(std::regex_search(chart, width, std::regex(R"re(width="(\d+)")re")));
  REQUIRE(std::regex_search(chart, last, std::regex(R"re(x="(\d+)" y="\d+">(normal)<)re")));
  CHECK(std::stoi(last[1]) + last.length(2) * letter_width <= std::stoi(width[1]));
}

TEST_CASE("the README has the median and the lowest ratio of all sweeps with one headline") {
  const auto sweep = [](const char* headline, const std::vector<double>& ratios) {
    nlohmann::json points = {{{"status", "wrong"}}};
    for (const double ratio : ratios)
      points.push_back({{"microseconds", 1}, {"peer_microseconds", ratio}});
    return nlohmann::json{{"headline", headline}, {"points", points}};
  };
  nlohmann::json run = R"({"chapters": [{"chapter": "07_x"}]})"_json;
  run["chapters"][0]["sweeps"] = {sweep("sort", {9, 1}), sweep("", {0.1}), sweep("sort", {2, 0.5})};
  run["chapters"][0]["pytorch"]["sweeps"].push_back(sweep("gather", {3}));
  CHECK(with_headlines("| 7 | [X](chapters/07_x/README.md) | old |\nend", run.dump()) ==
        "| 7 | [X](chapters/07_x/README.md) | sort 1.50× (0.50×); gather 3.00× (3.00×) |\nend");
  CHECK_THROWS(with_headlines("no table", run.dump()));
}

TEST_CASE("a shape needs no size, and a copy stands under the job on its shape") {
  const auto comparison = [](const char* label, const char* title, bool is_peer) {
    nlohmann::json step = R"({"id": "10.5", "microseconds": 4, "gb_per_second": 25})"_json;
    step["title"] = title;
    step["peer"] = is_peer;
    return nlohmann::json{{"label", label}, {"size", 4097 * 8191}, {"steps", {step}}};
  };
  nlohmann::json run = R"({"chapters": [{"chapter": "10_x", "device": "Card"}]})"_json;
  run["chapters"][0]["comparisons"] = {comparison("copy of 4097 x 8191", "memcpy", true),
                                       comparison("filter of 4097 x 8191", "tiled", false),
                                       comparison("copy of 8191 x 4097", "lone", true),
                                       comparison("sum", "tree", false)};
  const std::string chart = speed_charts(run.dump()).at("10_speed.svg");
  CHECK_FALSE(contains(chart, "copy of 4097"));
  size_t at = 0;
  for (const char* label : {">filter of 4097 x 8191<", ">10.5 tiled<", ">memcpy<",
                            ">copy of 8191 x 4097<", ">lone<", ">sum (33,558,527 elements)<"}) {
    at = chart.find(label, at);
    REQUIRE_MESSAGE(at != std::string::npos, label);
  }
}

TEST_CASE("arithmetic is shown in TFLOP/s, on a scale for each job") {
  const auto comparison = [](const char* job, double teraflops) {
    nlohmann::json step = R"({"id": "7.1", "title": "x", "peer": false, "microseconds": 4,
      "quartiles": [3, 5], "gb_per_second": 25, "share_of_copy": 0.25})"_json;
    step["tflop_per_second"] = teraflops;
    return nlohmann::json{{"job", job}, {"label", job}, {"size", 8}, {"steps", {step}}};
  };
  nlohmann::json run = R"({"command": "", "chapters": [{"chapter": "07_x", "device": "Card",
    "toolkit": "Kit", "copy_gb_per_second": 100, "targets": []}]})"_json;
  run["chapters"][0]["comparisons"] = {comparison("float", 40), comparison("float", 20),
                                       comparison("half", 400)};
  CHECK(contains(measurement_pages(run.dump()).at("measurements/07_x.md"), "| 25% | 400.0 |"));
  const std::string chart = speed_charts(run.dump()).at("07_speed.svg");
  CHECK(contains(chart, "400 TFLOP/s"));
  CHECK(contains(chart, "width=\"150\" height=\"13\" class=\"step\""));
}
