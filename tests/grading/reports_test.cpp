#include "commands/grade/reports.hpp"
#include "commands/grade/autograder.hpp"
#include "commands/grade/shards.hpp"
#include "support/course.hpp"

namespace course::test {

TEST_CASE("the feedback page and Gradescope say what was not checked") {
  const auto grades = nlohmann::json::parse(R"({"max_score": 1, "backend": "emulator"})");
  auto student = nlohmann::json::parse(R"({"student": "ann", "score": 1, "unplaced": [], "steps": [
      {"id": "1.1", "title": "one", "status": "passed", "score": 1, "max_score": 1}]})");
  const auto both_say = [&](const std::string& words) {
    const bool on_page = contains(grading::feedback_page(grades, student, ""), words);
    CHECK(contains(grading::gradescope_results(student)["tests"][0]["output"], words) == on_page);
    return on_page;
  };
  CHECK(!both_say("Not checked"));
  student["steps"][0]["unchecked"] = nlohmann::json::array();
  CHECK(!both_say("Not checked"));
  student["steps"][0]["unchecked"] = {"whether nvcc accepts the file", "large inputs"};
  CHECK(both_say("Not checked: whether nvcc accepts the file; large inputs."));
}

TEST_CASE("Gradescope shows the results when the instructor says, and no hidden case before") {
  const auto student = nlohmann::json::parse(R"({"score": 0, "unplaced": [], "steps": [{"id": "1.1",
      "title": "one", "status": "wrong", "message": "secret", "score": 0, "max_score": 1}]})");
  const auto shown =
      nlohmann::json::parse(R"([{"id": "1.1", "title": "one", "status": "passed"}])");
  CHECK(grading::gradescope_results(student)["tests"][0]["visibility"] == "visible");
  for (const auto& [asked, of_points] :
       {std::pair{"visible", "after_due_date"}, {"after_published", "after_published"}}) {
    const nlohmann::json results = grading::gradescope_results(student, asked, shown);
    CHECK(results["visibility"] == asked);
    CHECK(results["tests"][0]["visibility"] == asked);
    CHECK(!results["tests"][0].contains("score"));
    CHECK(!contains(results["tests"][0].dump() + results["output"].dump(), "secret"));
    CHECK(results["tests"][1]["visibility"] == of_points);
    CHECK(contains(results["tests"][1]["output"], "secret"));
  }
}

TEST_CASE("Gradescope's times say who is late, in any time zone and with an extension") {
  auto metadata = nlohmann::json::parse(R"({"created_at": "2025-07-31T23:30:00.365935-07:00",
      "assignment": {"due_date": "2025-08-01T08:00:00.000000+02:00"}, "users": [{"id": 1}]})");
  CHECK(grading::is_late_by(metadata));
  metadata["users"][0]["assignment"]["due_date"] = "2025-08-01T06:31:00Z";
  CHECK(!grading::is_late_by(metadata));
  metadata["users"].clear();
  metadata["assignment"]["due_date"] = nullptr;
  CHECK(!grading::is_late_by(metadata));
}

TEST_CASE("shards must agree about nvcc, if they record it") {
  const Shell shell;
  auto shard =
      nlohmann::json::parse(R"({"seed": 1, "backend": "emulator", "steps": [], "roster": [],
      "over_budget": 0.5, "shards": 2, "sandbox": true, "solutions": {}, "students": []})");
  const auto write = [&](const std::string& name, int index) {
    shard["shard"] = index;
    return sys::Path(shell.write(name + "/grades.json", shard.dump())).parent_path().string();
  };
  const std::string old = write("old", 1);
  shard["nvcc"] = false;
  const std::string without = write("without", 1);
  shard["nvcc"] = true;
  const std::string with = write("with", 2);
  CHECK(grading::merge_shards({old, with}).at("shards") == 1);
  CHECK(grading::merge_shards({with, old}).at("shards") == 1);
  CHECK_THROWS_AS(grading::merge_shards({without, with}), sys::UsageError);
  shard["late_penalty"] = 0.1;
  CHECK(contains(complaint_of([&] { grading::merge_shards({old, write("strict", 2)}); }),
                 "late_penalty"));
}

}  // namespace course::test
