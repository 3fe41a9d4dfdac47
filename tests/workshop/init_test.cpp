#include <fmt/format.h>

#include <regex>
#include <set>

#include "course/lesson.hpp"
#include "support/answers.hpp"

namespace course::test {
namespace {

std::map<std::string, std::string> files_in(const sys::Path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    files[entry.path().lexically_relative(folder)] = sys::read_file(entry);
  }
  return files;
}

}  // namespace

TEST_CASE("init takes the chapters named, and leaves other people's files alone") {
  const Shell shell;
  REQUIRE(shell.course({"init", "a class", "--chapters", "1-2, 5"}).status == 0);
  const auto files = files_in(shell.folder() / "a class");
  for (const ChosenStep& each : context().catalog.choose("")) {
    const bool wanted = std::set<size_t>{1, 2, 5}.contains(each.chapter->number);
    for (const std::string part : {"chapters/", "solutions/", "workspace/"}) {
      CHECK(files.contains(part + each.step->file) == wanted);
    }
  }

  const Ran again = shell.course({"init", "a class", "--no-solutions"});
  CHECK(again.status == 2);
  CHECK(contains(again.err, "exists already"));
  CHECK((files_in(shell.folder() / "a class") == files));
  for (const char* list : {"3-1", "1-99", "x", "1,,2", "-"}) {
    CHECK(shell.course({"init", "other", "--chapters", list}).status == 2);
  }
  CHECK_FALSE(std::filesystem::exists(shell.folder() / "other"));
}

TEST_CASE("without solutions, answers are only where docs/teaching.md says") {
  const Shell shell;
  REQUIRE(shell.course({"init", "class", "--no-solutions"}).status == 0);
  const auto files = files_in(shell.folder() / "class");
  const std::string stated = sys::read_file(context().installation.root / "docs/teaching.md");

  for (const ChosenStep& each : context().catalog.choose("")) {
    const std::set<std::string> answer = answer_lines(each);
    const size_t row = std::min(stated.find("\n| " + each.step->id + " |"), stated.size());
    const std::string places = stated.substr(row, stated.find('\n', row + 1) - row);
    for (const auto& file : files) {
      if (!gives_away(answer, file.second)) continue;
      if (contains(file.second, "// Taught in step " + each.step->id + ':')) continue;
      CHECK_MESSAGE(contains(places, sys::Path(file.first).filename()),
                    (file.first + " gives away step " + each.step->id));
    }

    const std::string lesson = "chapters/" + each.chapter->name + "/README.md";
    const auto hints_for_step = [&](const std::string& text) {
      return std::ranges::count(hints_in(text), each.step->id, &Hint::step);
    };
    CHECK(hints_for_step(files.at(lesson)) + 1 ==
          hints_for_step(sys::read_file(context().installation.root / lesson)));
    CHECK_FALSE(contains(files.at(lesson), "solutions/"));
  }
  for (const auto& [name, contents] : files) {
    CHECK_FALSE(std::regex_search(name, std::regex("solutions/|variants|honest|teaching")));
    if (name.ends_with(".svg")) CHECK_FALSE(contains(contents, "threadIdx"));
  }
}

TEST_CASE("an example is left out only where it gives away a step of the copy") {
  const Shell shell;
  const auto has_example = [&](const sys::Command& options, const std::string& chapter) {
    const sys::TemporaryFolder folder;
    REQUIRE(shell.course(sys::join({{"init", folder.path()}, options})).status == 0);
    return exists(folder / "chapters" / chapter / "example.cu");
  };
  CHECK(has_example({"--chapters", "1"}, "01_block_max"));
  CHECK_FALSE(has_example({"--chapters", "1", "--no-solutions"}, "01_block_max"));
  CHECK(has_example({"--chapters", "4", "--no-solutions"}, "04_variance"));
  CHECK_FALSE(has_example({"--chapters", "1,4", "--no-solutions"}, "04_variance"));
}

// Building it in full would repeat the whole build, so the existing programs stand in for its own.
TEST_CASE("a folder with one later chapter configures, and has all that its steps include") {
  const Shell shell;
  REQUIRE(shell.course({"init", "a class", "--chapters", "2", "--no-solutions"}).status == 0);
  const sys::Path folder = shell.folder() / "a class";
  CHECK(sys::run({"test", "-x", folder / "course"}).succeeded());
  CHECK_FALSE(std::filesystem::exists(folder / "common/support/look_back.cuh"));

  const Installation& ours = context().installation;
  const sys::Path tree = folder / "build";
  const sys::Outcome configured =
      sys::run({"cmake", "-S", folder, "-B", tree, "--preset", "emulator",
                "-DCMAKE_CXX_COMPILER=" + ours.toolchain.compiler});
  REQUIRE_MESSAGE(configured.succeeded(), configured.output);

  const std::string name = "libexec/warp-by-warp/installation.json";
  nlohmann::json installation = nlohmann::json::parse(sys::read_file(ours.build_tree / name));
  installation["root"] = folder;
  installation["build_tree"] = tree;
  sys::write_file(tree / name, installation.dump());
  std::filesystem::copy_file(ours.programs / "course", tree / "course");
  const auto course = [&](const sys::Command& arguments) {
    return sys::run(sys::join({{"env", "-u", "COURSE_WORKSPACE", tree / "course"}, arguments}))
        .output;
  };

  CHECK(contains(course({"check", "--solutions"}), "without solutions"));
  using enum std::filesystem::copy_options;
  std::filesystem::copy(context().solutions() / "02_warp_shuffle",
                        folder / "workspace/02_warp_shuffle", overwrite_existing | recursive);
  CHECK(contains(course({"check", "--no-nvcc", "--backend", "emulator"}),
                 fmt::format("{0} of {0} steps passed", context().catalog.choose("2").size())));
}

}  // namespace course::test
