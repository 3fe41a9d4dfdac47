#include "commands/grade/assignment.hpp"

#include "commands/grade/submissions.hpp"
#include "support/course.hpp"

namespace course::test {

// "id=points" for each step that is graded.
static std::string graded(const sys::Command& arguments, const std::string& points = "{}") {
  const Shell shell;
  const grading::Assignment assignment = grading::read_assignment(
      context().catalog,
      sys::parse_options({"grade", "", grading::with_assignment_options({})},
                         sys::join({arguments, {"--points", shell.write("points.json", points)}})));
  std::string list;
  for (const ChosenStep& each : assignment.steps) {
    list += fmt::format("{}={} ", each.step->id, assignment.score(*each.step, Status::passed));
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
