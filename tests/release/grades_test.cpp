// The students' files are the archive's own, so they run without the sandbox, which may be missing.
#include "commands/grade/assignment.hpp"
#include "release/released.hpp"

namespace course::test {

// Columns may be added after the released ones.
static void expect_grades_as_released(const Released& now, const std::string& folder) {
  INFO(folder);
  const Released then;
  const nlohmann::json grades = now.json(folder + "/grades.json");
  CHECK(grades.at("seed") == then.json("grades/grades.json").at("seed"));
  CHECK(now.read(folder + "/class-seed.txt") == then.read("grades/class-seed.txt"));
  expect_scores_of(then.json("grades/grades.json"), grades);
  expect_keys_of(then.json("grades/grades.json"), grades);

  const std::string csv = '\n' + now.read(folder + "/grades.csv");
  std::istringstream rows(then.read("grades/grades.csv"));
  for (std::string row; std::getline(rows, row);) CHECK_MESSAGE(contains(csv, '\n' + row), csv);

  const auto files = now.files(folder);
  for (const auto& file : then.files("grades")) {
    if (file.first.starts_with("verdicts/")) continue;
    CHECK_MESSAGE(files.contains(file.first), "lost: ", file.first);
  }
  CHECK((now.files(folder + "/submissions") == then.files("grades/submissions")));
}

// Another step among them would move every class's totals.
TEST_CASE("without --steps, the released steps are graded and no others") {
  const auto then = Released().files("solutions");
  const grading::Assignment assignment = grading::read_assignment(context().catalog, {});
  CHECK(assignment.steps.size() == then.size());
  for (const ChosenStep& each : assignment.steps) {
    CHECK_MESSAGE(then.contains(each.step->file), each.step->id, " needs \"optional\": true");
  }
}

TEST_CASE("the released shards merge") {
  const Released released;
  released.output({"grade", "--merge", "shards/1", "shards/2", "--out", "merged"});
  expect_grades_as_released(released, "merged");
}

TEST_CASE("the released run resumes, and a new shard merges with a released one") {
  const Released released;
  const sys::Command grade = {"grade",     "class",       "--steps",     "1.1,1.2",
                              "--points",  "points.json", "--timeout",   "60",
                              "--backend", "emulator",    "--no-sandbox"};
  std::filesystem::remove(released.folder() / "grades/grades.csv");  // as if it had been stopped
  std::filesystem::remove(released.folder() / "grades/grades.json");
  released.output(sys::join({grade, {"--out", "grades"}}));
  expect_grades_as_released(released, "grades");

  copy(released.folder() / "grades", released.folder() / "new",
       std::filesystem::copy_options::recursive);  // saves judging
  const std::string class_seed = released.json("shards/1/grades.json").at("seed").dump();
  released.output(sys::join({grade, {"--out", "new", "--shard", "2/2", "--seed", class_seed}}));
  released.output({"grade", "--merge", "shards/1", "new", "--out", "old first"});
  expect_grades_as_released(released, "old first");
  released.output({"grade", "--merge", "new", "shards/1", "--out", "new first"});
  expect_grades_as_released(released, "new first");
}

}  // namespace course::test
