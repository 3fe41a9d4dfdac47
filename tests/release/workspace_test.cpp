#include <regex>

#include "course/lesson.hpp"
#include "release/released.hpp"

namespace course::test {
namespace {

// The workspace still has these files, unchanged. .clangd names the checkout, so it is renewed.
void expect_kept(const Released& released, std::map<std::string, std::string> before) {
  before.erase(".clangd");
  for (const auto& [name, contents] : before) {
    INFO(name);
    CHECK(released.read("workspace/" + name) == contents);
  }
}

}  // namespace

TEST_CASE("the workspace opens with its verdicts, at the step that was edited last") {
  const Released released;
  const auto before = released.files("workspace");
  const std::string progress = released.output({"progress", "--all"});
  INFO(progress);
  const std::map<std::string, std::string> begun = {
      {"1.1", "passed"}, {"1.2", "fault"}, {"2.1", "edited"}, {"2.2", "wrong"}, {"2.3", "edited"}};
  for (const auto& [file, source] : released.files("solutions")) {
    const std::string id = context().catalog.choose(file).front().step->id;
    const std::string status = begun.contains(id) ? begun.at(id) : "not-started";
    CHECK_MESSAGE(std::regex_search(progress, std::regex("\n +" + id + " .*: " + status)), id);
  }
  CHECK(contains(progress, "1 of 37 on the short path"));
  CHECK(contains(progress, "edit  workspace/01_block_max/step2_tree.cu"));
  expect_kept(released, before);
  for (const ChosenStep& each : context().catalog.choose("")) {
    if (before.contains(each.step->file)) continue;
    CHECK(released.read("workspace/" + each.step->file) ==
          sys::read_file(each.chapter->skeleton(*each.step)));
  }
  CHECK_FALSE(contains(released.read("workspace/.clangd"), "/home/learner/warp-by-warp/"));
}

TEST_CASE("a reset replaces an untouched skeleton that the course has changed since") {
  const Released released;
  for (const std::string id : {"5.5", "8.3"}) {
    const ChosenStep chosen = context().catalog.choose(id).front();
    const std::string todays = sys::read_file(chosen.chapter->skeleton(*chosen.step));
    CHECK((released.read("workspace/" + chosen.step->file) != todays));
    released.output({"reset", id});
    CHECK((released.read("workspace/" + chosen.step->file) == todays));
  }
}

TEST_CASE("hints go on from those that were seen") {
  const Released released;
  for (const auto& [id, seen] : std::map<std::string, size_t>{{"1.2", 2}, {"1.3", 0}, {"7.4", 1}}) {
    std::vector<Hint> hints = hints_in(
        sys::read_file(context().catalog.choose(id).front().chapter->folder / "README.md"));
    const std::string step = id;
    std::erase_if(hints, [&](const Hint& hint) { return hint.step != step; });
    const std::string shown = released.output({"hint", step});
    INFO(shown);
    REQUIRE(hints.size() > seen);
    for (size_t index = 0; index < hints.size(); ++index) {
      CHECK(contains(shown, hints[index].words) == (index <= seen));
    }
  }
}

TEST_CASE("a reset keeps the version that an earlier reset saved") {
  const Released released;
  auto expected = released.files("workspace");
  const std::string file = "01_block_max/step3_sequential.cu";
  REQUIRE(expected.contains(file + ".saved1"));
  released.write("workspace/" + file, "// my second attempt\n");
  released.output({"reset", "1.3"});
  expected.erase(file);
  expected[file + ".saved2"] = "// my second attempt\n";
  expect_kept(released, expected);
}

}  // namespace course::test
