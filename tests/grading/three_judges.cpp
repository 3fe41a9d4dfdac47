#include "grading/three_judges.hpp"

#include "base/text.hpp"

namespace course::test {

std::string sample_step(const std::string& name) {
  return sys::read_file(sys::Path(COURSE_SOURCE_DIR) / "tests/grading/01_block_max" / name);
}

void expect_one_verdict(const std::string& step, const grading::Sources& files,
                        const std::string& status, const std::string& says,
                        const sys::Command& options) {
  const Shell shell;
  for (const auto& [place, contents] : files) shell.write("class/ann" / place, contents);
  const sys::Command shared =
      sys::join({{"--seed", fmt::to_string(seed()), "--timeout", "60"}, options});
  const auto expect = [&](const std::string& judge, const nlohmann::json& result) {
    INFO(judge, ": ", result.dump());
    CHECK(result.at("status") == status);
    CHECK(contains(result.at("message"), says));
  };

  const Ran graded = shell.course(sys::join(
      {{"grade", "class", "--out", "out", "--steps", step, "--backend", "emulator"}, shared}));
  REQUIRE_MESSAGE(graded.status == 0, graded.err);
  const auto grades = nlohmann::json::parse(sys::read_file(shell.folder() / "out/grades.json"));
  expect("grade", grades.at("students").at(0).at("steps").at(0));

  for (const std::string folder : {"class/ann", "out/submissions/ann"}) {
    const Ran checked = shell.course(
        sys::join({{"check", step, "--from", folder, "--json", "--backend", "emulator"}, shared}));
    expect("check of " + folder, checked.json().at("steps").at(0));
  }

  std::string words = "--steps " + step;
  for (const std::string& word : shared) words += ' ' + word;
  const sys::Outcome autograded =
      sys::run({context().installation.helpers / "course-tools", "autograde",
                shell.write("options", words), shell.folder() / "class/ann"},
               sys::seconds_from_now(900), {.capture_errors = false});
  REQUIRE(autograded.succeeded());
  const std::string output =
      nlohmann::json::parse(autograded.output).at("tests").at(0).at("output");
  expect("the autograder", {{"status", output.substr(0, output.find('\n'))}, {"message", output}});
}

}  // namespace course::test
