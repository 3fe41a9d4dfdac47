// Proves that the checks of the step COURSE_STEP tell right from wrong.
#include "book/quoted_messages.hpp"
#include "course/checker.hpp"
#include "harness/verdict_json.hpp"
#include "support/variants.hpp"

namespace course::test {
namespace {

ChosenStep step_under_test() {
  const char* id = std::getenv("COURSE_STEP");
  REQUIRE_MESSAGE(id != nullptr, "set COURSE_STEP to a step, such as 1.3");
  return context().catalog.choose(id).front();
}

sys::Path solution_of(const ChosenStep& chosen) {
  return context().solutions() / chosen.step->file;
}

CheckSettings on_emulator() {
  return {.seed = seed(), .seconds_per_call = 60, .cores = 1};  // other tests share the cores
}

CheckSettings on_gpu_alone() {
  if (needs_newer_card(context().installation, *step_under_test().step)) {
    skip_test("the step needs a newer card");
  }
  return {.seed = seed(), .on_emulator = false, .on_gpu = true};
}

Verdict judge(const sys::Path& file, const CheckSettings& settings) {
  const sys::TemporaryFolder folder;
  return judge_file(context().installation, step_under_test(), file, settings, folder.path());
}

// COURSE_VARIANT narrows them to those whose name contains it.
std::vector<nlohmann::json> variants() {
  const ChosenStep chosen = step_under_test();
  const char* wanted = std::getenv("COURSE_VARIANT");
  std::vector<nlohmann::json> found;
  for (const nlohmann::json& variant : variants_of(chosen)) {
    if (wanted == nullptr || contains(variant.at("name"), wanted)) found.push_back(variant);
  }
  return found;
}

void expect_verdict(const nlohmann::json& variant, const std::string& status,
                    const std::string& says, const CheckSettings& settings) {
  const sys::TemporaryFolder folder;
  const sys::Path file = folder / step_under_test().step->file;
  sys::write_file(file, source_of(step_under_test(), variant));
  const Verdict verdict = judge(file, settings);
  const std::string explanation = explain(verdict);
  INFO(variant.at("name").get<std::string>(), "\n", explanation);
  CHECK(std::string(name_of(verdict.status)) == status);
  CHECK(contains(explanation, says));
  if (std::getenv("COURSE_VARIANT") != nullptr) MESSAGE("as shown");
}

// Through `course check` and with the pages' seed, so that the output is what a reader would see.
void expect_as_quoted(const nlohmann::json& variant, const std::vector<QuotedMessage>& quotes) {
  const Step& step = *step_under_test().step;
  const Shell shell;
  shell.write("workspace/" + step.file, source_of(step_under_test(), variant));
  const Ran ran = shell.course({"check", step.id, "--seed", seed_of_quotes, "--timeout", "60",
                                "--no-nvcc", "--backend", "emulator"});
  INFO(variant.at("name").get<std::string>(), " prints:\n", ran.out, ran.err);
  CHECK(contains(ran.out, step.title + ": " + variant.at("status").get<std::string>()));
  CHECK(contains(ran.out, variant.value("says", "")));
  for (const QuotedMessage& quote : quotes) {
    INFO(quote.page, " quotes:\n", quote.lines);
    CHECK(is_excerpt(quote.lines, ran.out));
  }
}

}  // namespace

TEST_SUITE("emulator") {
  TEST_CASE("the solution passes without a warning") {
    const Verdict verdict = judge(solution_of(step_under_test()), on_emulator());
    CHECK(explain(verdict) == "");
    CHECK(verdict.passed());
    CHECK(std::ranges::count(verdict.unchecked, "large inputs") == 0);
  }

  TEST_CASE("the skeleton is not started, compiles, and would not pass") {
    const ChosenStep chosen = step_under_test();
    const sys::Path skeleton = chosen.chapter->skeleton(*chosen.step);
    CHECK(is_not_started(chosen, skeleton));
    CHECK_FALSE(is_not_started(chosen, solution_of(chosen)));
    const Verdict verdict = judge(skeleton, on_emulator());
    INFO(explain(verdict));
    if (chosen.step->kind == StepKind::fast) {
      CHECK(verdict.status == Status::over_budget);
    } else {
      CHECK((verdict.status == Status::wrong || verdict.status == Status::fault));
    }
  }
}

TEST_SUITE("variants") {
  TEST_CASE("each variant gets its verdict, in the words that the lessons quote") {
    for (const nlohmann::json& variant : variants()) {
      const std::vector<QuotedMessage> quotes =
          quotes_of(step_under_test().step->id, variant.at("name"));
      if (quotes.empty()) {
        expect_verdict(variant, variant.at("status"), variant.value("says", ""), on_emulator());
      } else {
        expect_as_quoted(variant, quotes);
      }
    }
  }

  TEST_CASE("there are variants on both sides of the checks and of the budget") {
    std::map<std::string, int> by_status;
    for (const nlohmann::json& variant : variants()) ++by_status[variant.at("status")];
    CHECK(by_status["wrong"] + by_status["fault"] >= 1);
    const Step& step = *step_under_test().step;
    if (step.library) return;
    CHECK(std::ranges::count(step.budget, "span", &BudgetRule::count) >= 1);
    CHECK(by_status["over-budget"] >= 1);
    CHECK(by_status["passed"] >= 2);
  }
}

TEST_SUITE("gpu") {
  TEST_CASE("the solution passes, also under compute-sanitizer") {
    require_gpu();
    CheckSettings settings = on_gpu_alone();
    settings.sanitize = true;
    const Verdict verdict = judge(solution_of(step_under_test()), settings);
    CHECK(explain(verdict) == "");
    CHECK(verdict.passed());
    for (const std::string& name : verdict.skipped) MESSAGE("skipped: ", name);
  }

  TEST_CASE("a GPU alone rejects the variants that it can") {
    require_gpu();
    for (const nlohmann::json& variant : variants()) {
      if (variant.contains("on_gpu"))
        expect_verdict(variant, variant["on_gpu"], "", on_gpu_alone());
    }
  }
}

}  // namespace course::test
