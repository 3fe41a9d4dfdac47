// Commands, flags and JSON keys may be added, but those of the release remain.
#include <regex>
#include <set>

#include "release/released.hpp"

namespace course::test {
namespace {

// The commands or flags that begin a line. One that a description only mentions is not on offer.
std::set<std::string> offered_in(std::string help) {
  // `course run` names its own flags in its first line: "[--mine | --solutions | --from DIR]".
  if (help.starts_with("Usage:")) help = std::regex_replace(help, std::regex(R"(\[|\| )"), "\n ");
  static const std::regex entry(R"(\n {1,6}(course [a-z]+|-[\w-]+)(?:, ?(-[\w-]+))?)");
  std::set<std::string> names;
  for (std::sregex_token_iterator name(help.begin(), help.end(), entry, {1, 2}), end; name != end;
       ++name) {
    if (name->matched) names.insert(*name);
  }
  return names;
}

}  // namespace

TEST_CASE("every command and every flag is still offered") {
  const Released released;
  const auto pages = released.files("help");
  REQUIRE(pages.size() == 1 + 15 + 9);
  for (const auto& [file, help] : pages) {
    INFO(file);
    const std::string name = sys::Path(file).stem();
    sys::Command command = {name};
    if (name == "course") command = {};
    if (name.starts_with("run-")) command = {"run", name.substr(4)};
    const std::set<std::string> present =
        offered_in(released.output(sys::join({command, {"--help"}})));
    const std::set<std::string> wanted = offered_in(help);
    CHECK_FALSE(wanted.empty());
    for (const std::string& each : wanted) CHECK_MESSAGE(present.contains(each), "lost: ", each);
  }
}

TEST_CASE("run --json keeps its keys") {
  const Released released;
  for (const std::string chapter : {"1", "2", "3", "4", "5", "6", "7", "8", "9"}) {
    INFO("chapter ", chapter);
    const std::string now = released.output({"run", chapter, "--json", "--backend", "emulator"});
    expect_keys_of(released.json("json/run-" + chapter + ".json"), nlohmann::json::parse(now));
  }
}

TEST_CASE("check --json keeps its keys") {
  const Released released;
  const std::string now = released.output(
      {"check", "1", "--json", "--no-nvcc", "--timeout", "300", "--backend", "emulator"}, 1);
  expect_keys_of(released.json("json/check.json"), nlohmann::json::parse(now));
}

TEST_CASE("exec --report keeps its keys") {
  const Released released;
  released.output({"exec", "program.cu", "--report", "now.json"}, 3);
  expect_keys_of(released.json("json/exec.json"), released.json("now.json"));
}

}  // namespace course::test
