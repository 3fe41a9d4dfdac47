// The main function of a chapter's checks: `checks TRIAL.json VERDICT.json [SAMPLE_SIZE CASE]`.
#include <iostream>
#include <memory>

#include "harness/judge/judge.hpp"

namespace course {
namespace {

std::unique_ptr<Judge> the_judge;
bool cases_are_sound = true;

// Tells the judge which case is running, and notices a case that is itself broken.
struct CaseListener : doctest::IReporter {
  explicit CaseListener(const doctest::ContextOptions&) {}

  void test_case_start(const doctest::TestCaseData& test) override {
    judge().begin_case(test.m_name, std::string_view(test.m_test_suite) == edge_cases.data);
  }
  void test_case_exception(const doctest::TestCaseException&) override { cases_are_sound = false; }
  void log_assert(const doctest::AssertData& assertion) override {
    cases_are_sound = cases_are_sound && !assertion.m_failed;
  }

  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_end(const doctest::CurrentTestCaseStats&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void log_message(const doctest::MessageData&) override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}
};

REGISTER_LISTENER("judge", 1, CaseListener);

}  // namespace

Judge& judge() { return *the_judge; }

}  // namespace course

int main(int argc, char** argv) {
  if (argc != 3 && argc != 5) {
    std::cerr << "These are a chapter's checks. Run them on a step with `course check`.\n";
    return 2;
  }
  try {
    using namespace course;
    std::optional<Sample> sample;
    if (argc == 5)
      sample = {*argv[3] != 0 ? std::optional(std::stoul(argv[3])) : std::nullopt, argv[4]};
    the_judge = std::make_unique<Judge>(trial_from_json_text(sys::read_file(argv[1])), sample);
    doctest::Context().run();
    if (!cases_are_sound) return 2;
    sys::write_file(argv[2], to_json_text(judge().conclude()));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
