#include "commands/grade/assignment.hpp"

#include "commands/grade/submissions.hpp"
#include "support/course.hpp"

namespace course::test {

static grading::Assignment assignment_of(const sys::Command& arguments, const std::string& points) {
  const Shell shell;
  return grading::read_assignment(
      context().catalog,
      sys::parse_options({"grade", "", grading::with_assignment_options({})},
                         sys::join({arguments, {"--points", shell.write("points.json", points)}})));
}

// "id=points" for each step that is graded.
static std::string graded(const sys::Command& arguments, const std::string& points = "{}") {
  const grading::Assignment assignment = assignment_of(arguments, points);
  std::string list;
  for (const ChosenStep& each : assignment.steps) {
    nlohmann::json result = {{"status", "passed"}};
    assignment.add_scores(*each.step, result);
    list += fmt::format("{}={} ", each.step->id, result.value("score", -1.0));
  }
  return list;
}

TEST_CASE("a chapter means its numbered steps, and with a plus all of them") {
  CHECK(graded({"--steps", "1"}) == "1.1=1 1.2=1 1.3=1 1.4=1 ");
  CHECK(graded({"--steps", "1+"}) == "1.1=1 1.2=1 1.3=1 1.4a=1 1.4=1 1.fix=1 1.fast=1 1.own=1 ");
  CHECK(graded({"--steps", "1.own,1.4a,0.2"}) == "0.2=1 1.4a=1 1.own=1 ");
  CHECK(graded({}) == graded({"--steps", "1,2,3,4,5,6,7,8,9"}));
}

TEST_CASE("the narrowest key of a points file counts") {
  CHECK(graded({"--steps", "1.1,1.fix"}, R"({"1": 2})") == "1.1=2 1.fix=2 ");
  CHECK(graded({"--steps", "1.1,1.fix,1.own"}, R"({"1": 2, "1+": 3, "1.own": 5})") ==
        "1.1=2 1.fix=3 1.own=5 ");
}

TEST_CASE("a misspelt key in a points file is named") {
  const auto complaint = [](const std::string& points) {
    return complaint_of([&] { graded({"--steps", "1.1"}, points); });
  };
  CHECK(
      contains(complaint(R"({"over_buget": 1})"), R"("over_buget". Did you mean "over_budget"?)"));
  CHECK(contains(complaint(R"({"groups": {"edge": 1}})"), R"("edge". Did you mean "edges"?)"));
  CHECK(contains(complaint(R"({"1.7": 1})"), "no step \"1.7\""));
  CHECK(contains(complaint(R"({"late_penalty": 20})"), "from 0 to 1, not 20"));
  CHECK(contains(complaint(R"({"groups": {"edges": 0}})"), "at least one group"));
  CHECK(contains(complaint(R"({"groups": {"edges": 1}, "over_budget": 1})"),
                 "leave \"over_budget\" out"));
  CHECK(contains(complaint("{\"1\": 1,\n}"), ": it is not JSON: parse error at line 2"));
  CHECK(contains(complaint(R"({"1": 1, "1": 2})"), "\"1\" is given twice"));
  CHECK(graded({"--steps", "1.1"}, R"({"note": "a", "groups": {"note": "b", "edges": 1}})") ==
        "1.1=1 ");
  CHECK(graded({"--steps", "1.1"}, R"({"_why": "week 1", "block_max": 3})") == "1.1=3 ");
}

TEST_CASE("groups share a step's points by their weights, and work on the host earns none") {
  const auto score = [](const std::string& points, const std::string& verdict) {
    const grading::Assignment assignment = assignment_of({"--steps", "1.1"}, points);
    nlohmann::json result = nlohmann::json::parse(verdict);
    assignment.add_scores(*assignment.steps[0].step, result);
    CHECK(assignment_of({"--steps", "1.1"}, assignment.as_points_file().dump()).as_points_file() ==
          assignment.as_points_file());
    return result.value("score", -1.0);
  };
  CHECK(score(R"({"1": 4})", R"({"status": "over-budget"})") == 2);
  CHECK(score(R"({"1": 4})", R"({"status": "over-budget", "works_on_host": true})") == 0);
  const std::string weights = R"({"1": 4, "groups": {"ordinary": 60, "edges": 30, "budget": 10}})";
  const std::string verdict = R"({"status": "wrong", "groups": [
      {"name": "ordinary", "status": "passed"}, {"name": "edges", "status": "wrong"},
      {"name": "no_faults", "status": "passed"}, {"name": "budget", "status": "passed"}])";
  CHECK(score(weights, verdict + "}") == 2.8);
  CHECK(score(weights, verdict + R"(, "works_on_host": true})") == 0);
}

TEST_CASE("an optional step that is not graded is listed only if the student began it") {
  const Shell shell;
  const auto hand_in = [&](const char* id, const std::string& work) {
    const ChosenStep chosen = context().catalog.choose(id).front();
    shell.write("class/ann/" + chosen.step->file,
                sys::read_file(chosen.chapter->skeleton(*chosen.step)) + work);
  };
  hand_in("1.fix", "");
  hand_in("1.own", "int begun;");
  const auto students = grading::sort_class(shell.folder() / "class", context().catalog,
                                            context().catalog.choose_required("1"))
                            .students;
  CHECK(students.at(0).unplaced.size() == 1);
}

}  // namespace course::test
