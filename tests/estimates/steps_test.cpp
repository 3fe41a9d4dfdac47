// Estimates at a realistic size, as `check` and `run` give them.
#include "course/checker.hpp"
#include "course/estimates.hpp"
#include "harness/estimate_table.hpp"
#include "support/variants.hpp"

namespace course::test {

static double recorded_time(const std::string& id, size_t size, const std::string& card) {
  const ChosenStep chosen = context().catalog.choose(id).front();
  return recorded_projections(*chosen.chapter)
      .at(id)
      .front()
      .at(size, emu::card_named(card))
      .microseconds;
}

TEST_CASE("a pass shows your time beside the solution's and the library's") {
  const Shell shell;
  shell.write("workspace/01_block_max/step3_sequential.cu",
              sys::read_file(context().solutions() / "01_block_max/step3_sequential.cu"));
  const Ran ran =
      shell.course({"check", "1.3", "--no-nvcc", "--backend", "emulator", "--device", "h200"});
  INFO(ran.out, ran.err);
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, "estimates for the NVIDIA H200, not measurements"));
  CHECK(contains(ran.out, "yours  solution  library"));
  const std::string time = emu::describe_time(recorded_time("1.3", realistic_size, "h200"));
  CHECK(contains(ran.out, fmt::format("16777216  {0}     {0}", time)));
  CHECK(contains(ran.out, "Your 1.3 is limited by latency"));
}

TEST_CASE("`run` keeps its estimates apart from measurements") {
  const nlohmann::json run =
      Shell().course({"run", "1", "--backend", "emulator", "--json", "--device", "t4"}).json();
  double before = HUGE_VAL;
  for (const nlohmann::json& step : run["steps"]) {
    CHECK_FALSE(step.contains("microseconds"));
    CHECK(step["estimate"]["estimated_for"] == "NVIDIA T4 (uncalibrated)");
    const double each =
        step["estimate"]["estimate_us"].get<double>() / step["estimate"]["size"].get<double>();
    CHECK(each < std::exchange(before, each));
  }
  CHECK(run["steps"].back()["estimate"]["bound"] == "memory");
}

TEST_CASE("scaled estimates are near the times that the benchmark measured") {
  const auto benchmarks =
      nlohmann::json::parse(sys::read_file(context().installation.root / "docs/benchmarks.json"));
  size_t compared = 0;
  for (const nlohmann::json& chapter : benchmarks["chapters"]) {
    if (chapter["chapter"] != "01_block_max" && chapter["chapter"] != "07_permutation_sort")
      continue;
    const nlohmann::json& comparison = chapter["comparisons"].front();
    const std::string card = contains(chapter["device"], "H200") ? "h200" : "h100";
    for (const nlohmann::json& step : comparison["steps"]) {
      if (step["peer"] || !step.contains("microseconds")) continue;
      const double ratio =
          recorded_time(step["id"], comparison["size"], card) / step["microseconds"].get<double>();
      CHECK_MESSAGE((ratio > 0.5 && ratio < 2), step["id"], " is off by ", ratio);
      ++compared;
    }
  }
  CHECK(compared >= 3);
}

TEST_CASE("neither a grid barrier nor a product's reuse of the cache grows out of proportion") {
  const auto time = [](const char* id) { return recorded_time(id, realistic_size, "h100"); };
  CHECK(time("8.3") < time("8.1") / 4);
  CHECK(time("11.1") < 3 * time("11.2"));
}

TEST_CASE("every numbered step has recorded counts, and those of a sample are up to date") {
  for (const ChosenStep& chosen : context().catalog.choose("")) {
    if (chosen.step->kind != StepKind::numbered) continue;
    const std::string& id = chosen.step->id;
    INFO(id, ": run ./course figures --estimates");
    REQUIRE(recorded_projections(*chosen.chapter).contains(id));
    if (id != "0.6" && id != "2.2" && id != "5.5") continue;
    context().installation.build(targets_for_checking(*chosen.chapter, false));
    const Projection fresh =
        project_file(context().installation, chosen, context().solutions() / chosen.step->file)
            .front();
    // Another compiler's assembly gives slightly other counts.
    CHECK(fresh.at(realistic_size, emu::card_named("h100")).microseconds ==
          doctest::Approx(recorded_time(id, realistic_size, "h100")).epsilon(0.1));
  }
}

}  // namespace course::test
