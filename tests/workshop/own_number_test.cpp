// An instructor's chapter whose number, topic or whole name the course uses too.
#include "support/course.hpp"

namespace course::test {

static std::vector<std::string> folders_in(const sys::Path& folder) {
  std::vector<std::string> names;
  for (const sys::Path& each : std::filesystem::directory_iterator(folder)) {
    names.push_back(each.filename());
  }
  std::ranges::sort(names);
  return names;
}

TEST_CASE("an own chapter takes the place of the course's from 10 on, even under the same name") {
  const ChapterInfo& tiles = context().catalog.chapter("10");
  for (const std::string& name :
       {std::string("10_mine"), std::string("11_mine"), std::string("12_mine"), tiles.name}) {
    INFO(name);
    const Shell shell;
    const std::string number = name.substr(0, 2);
    REQUIRE(shell.course({"new", "chapter", name, "--extra", "mine"}).status == 0);

    const Ran checked = shell.course({"check", number + '+', "--json", "--extra", "mine"});
    const nlohmann::json steps = checked.json().at("steps");
    REQUIRE(steps.size() == 1);
    CHECK(steps[0].at("id") == number + ".1");
    CHECK(steps[0].at("optional") == false);

    REQUIRE(shell.course({"init", "unit", "--chapters", number, "--extra", "mine"}).status == 0);
    CHECK(folders_in(shell.folder() / "unit/chapters") == std::vector{name});
    CHECK(folders_in(shell.folder() / "unit/solutions" / name) ==
          std::vector<std::string>{"step1_count.cu"});
    CHECK_FALSE(exists(shell.folder() / "unit/tests" / name / "parts.cpp"));

    CHECK(contains(shell.course({"new", "step", number, "--extra", "mine"}).out,
                   "check " + number + ".2"));
    expect_refusal(shell.course({"new", "chapter", number + "_more", "--extra", "mine"}), name);
  }
}

TEST_CASE("a topic names the instructor's chapter before the course's") {
  const Shell shell;
  const std::string topic = context().catalog.chapter("10").name.substr(3);
  REQUIRE(shell.course({"new", "chapter", "20_" + topic, "--extra", "mine"}).status == 0);
  CHECK(contains(shell.course({"new", "step", topic, "--extra", "mine"}).out, "check 20.2"));
}

TEST_CASE("a step that is added to chapter 10 leaves the chapter's own in place") {
  const Shell shell;
  REQUIRE(shell.course({"new", "step", "10", "--extra", "mine"}).status == 0);
  const Ran checked = shell.course({"check", "10+", "--json", "--extra", "mine"});
  CHECK(checked.json().at("steps").size() == context().catalog.choose("10").size() + 1);
}

TEST_CASE("without a number, a new chapter comes after all of the course's") {
  const unsigned next = context().catalog.chapters().back().number + 1;
  CHECK(contains(Shell().course({"new", "chapter", "readings", "--extra", "mine"}).out,
                 "check " + std::to_string(next) + ".1"));
}

}  // namespace course::test
