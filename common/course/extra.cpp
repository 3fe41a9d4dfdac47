#include "course/extra.hpp"

#include <iostream>
#include <mutex>
#include <set>

#include "base/options.hpp"
#include "base/text.hpp"

namespace course {
namespace {

using FileTree = std::map<sys::Path, std::string>;

// A chapter's files need not be sorted into given/ and harness/ in order to replace their
// namesakes.
sys::Path place_in(const FileTree& tree, const sys::Path& folder, const sys::Path& name) {
  for (const char* part : {"given", "harness"}) {
    if (tree.contains(folder / part / name)) return folder / part / name;
  }
  return folder / name;
}

// Folders that were written for version 0.1 include the headers of base/ by other names.
std::string with_current_includes(std::string source) {
  sys::replace_all(source, "#include \"system/strings.hpp", "#include \"base/text.hpp");
  sys::replace_all(source, "#include \"system/", "#include \"base/");
  return source;
}

void lay_over(FileTree& tree, const sys::Path& folder, const sys::Path& place) {
  if (!std::filesystem::is_directory(folder)) return;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const sys::Path& file = entry.path();
    if (!entry.is_regular_file() || file.filename().string().starts_with('.')) continue;
    std::string& contents = tree[place_in(tree, place, file.lexically_relative(folder))];
    if (file.filename() != "steps.hpp") contents.clear();
    if (!contents.empty() && !contents.ends_with('\n')) contents += '\n';
    contents += with_current_includes(sys::read_file(file));
  }
}

std::set<std::string> chapters_in(const sys::Path& extra) {
  std::set<std::string> names;
  for (const char* part : {"chapters", "solutions", "tests"}) {
    if (!std::filesystem::is_directory(extra / part)) continue;
    for (const auto& entry : std::filesystem::directory_iterator(extra / part)) {
      const std::string name = entry.path().filename();
      if (!entry.is_directory() || name.starts_with('.')) continue;
      const size_t digits = name.find_first_not_of("0123456789");
      if (digits != 2 || name[digits] != '_') {
        throw sys::UsageError(
            fmt::format("\"{}\" is not named like a chapter: NN_topic", entry.path().string()));
      }
      names.insert(name);
    }
  }
  if (names.empty()) {
    throw sys::UsageError(
        fmt::format("--extra takes a folder with chapters/NN_topic or tests/NN_topic in it, and "
                    "\"{}\" has neither",
                    extra.string()));
  }
  return names;
}

// An instructor's whole chapter may happen to have the name of one of the course's. It has a first
// step of its own, which an addition to the course's chapter cannot have.
bool is_whole_namesake(const sys::Path& own, const sys::Path& of_course) {
  if (std::stoul(own.filename()) < first_yielding_chapter || !exists(own / "steps.hpp"))
    return false;
  const auto is_own_first_step = [&](const sys::Path& file) {
    return describes_step(file) && file.filename().string().starts_with("step1_") &&
           !exists(of_course / file.filename());
  };
  return std::ranges::any_of(std::filesystem::directory_iterator(own), is_own_first_step);
}

// Lays down the course's files of a chapter that the `extras` touch, unless one of them replaces
// it.
void start_chapter(FileTree& tree, const sys::Path& root, const std::string& name,
                   const std::vector<std::string>& extras) {
  const sys::Path chapter = sys::Path("chapters") / name;
  const auto replaces = [&](const sys::Path& extra) {
    return is_whole_namesake(extra / chapter, root / chapter);
  };
  if (std::ranges::any_of(extras, replaces)) {
    std::erase_if(tree, [&](const FileTree::value_type& file) {
      return file.first.parent_path() == sys::Path("solutions") / name;
    });
  } else {
    lay_over(tree, root / chapter, chapter);
    lay_over(tree, root / "tests" / name, sys::Path("tests") / name);
  }
}

sys::Command sources_of_checks(const ChapterInfo& chapter) {
  const sys::Path tests = chapter.folder.parent_path().parent_path() / "tests" / chapter.name;
  sys::Command sources;
  std::vector<sys::Path> folders = folders_of_cases(tests);
  folders.insert(folders.begin(), {chapter.folder, chapter.folder / "harness"});
  for (const sys::Path& folder : folders) {
    if (!std::filesystem::is_directory(folder)) continue;
    for (const sys::Path& file : std::filesystem::directory_iterator(folder)) {
      const bool is_program = file.filename() == "main.cpp" || file.filename() == "bench.cpp";
      if (file.extension() == ".cpp" && !is_program) sources.push_back(file);
    }
  }
  return sources;
}

}  // namespace

std::vector<sys::Path> folders_of_cases(const sys::Path& tests) {
  if (!is_directory(tests)) return {};
  std::vector<sys::Path> folders = {tests};
  for (const sys::Path& folder : std::filesystem::directory_iterator(tests)) {
    if (folder.filename().string().starts_with("private")) folders.push_back(folder);
  }
  std::ranges::sort(folders);
  return folders;
}

sys::Path merge_extra(const Installation& installation, const std::vector<std::string>& extras,
                      const sys::Path& cache) {
  FileTree tree;
  lay_over(tree, installation.root / "solutions", "solutions");
  std::set<sys::Path> laid;
  std::set<std::string> touched;
  for (const sys::Path extra : extras) {
    const std::set<std::string> names = chapters_in(extra);
    if (!laid.insert(canonical(extra)).second) continue;
    for (const std::string& name : names) {
      const sys::Path chapter = sys::Path("chapters") / name;
      const sys::Path tests = sys::Path("tests") / name;
      if (touched.insert(name).second) start_chapter(tree, installation.root, name, extras);
      lay_over(tree, extra / chapter, chapter);
      // A checks.cpp adds to the chapter's, and to those of the other folders.
      lay_over(tree, extra / tests,
               tests / (laid.size() == 1 ? "private" : fmt::format("private{}", laid.size())));
    }
    lay_over(tree, extra / "solutions", "solutions");
  }
  for (const std::string& name : touched) {
    const sys::Path header = sys::Path("chapters") / name / "steps.hpp";
    if (tree.contains(header)) continue;
    throw sys::UsageError(fmt::format("{} is not one of the course's chapters, so it needs \"{}\"",
                                      name, (extras.front() / header).string()));
  }

  std::string everything;
  for (const auto& [name, contents] : tree)
    everything += fmt::format("\"{}\"{}{}", name.string(), contents.size(), contents);
  sys::Path merged = std::filesystem::absolute(cache) / ("extra-" + sys::digest(everything));
  if (std::filesystem::exists(merged)) return merged;

  const sys::TemporaryFolder draft(cache);
  for (const auto& [name, contents] : tree) sys::write_file(draft / name, contents);
  std::error_code another_was_first;
  std::filesystem::rename(draft.path(), merged, another_was_first);
  return merged;
}

void build_extra_checks(const Installation& installation, const ChapterInfo& chapter) {
  if (!chapter.is_extra) return;
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);

  const sys::Command& libraries = installation.link_lines.at("judge");
  const bool is_current =
      exists(chapter.checks) && std::ranges::all_of(libraries, [&](const sys::Path& word) {
        return !exists(word) || last_write_time(word) <= last_write_time(chapter.checks);
      });
  if (is_current) return;

  std::cerr << "Compiling the checks of " << chapter.name << " with the private ones\n";
  const sys::TemporaryFolder draft(chapter.checks.parent_path());
  sys::Command compiler = {installation.toolchain.compiler, "-std=c++20", "-O1", "-pthread"};
  for (const std::string& folder :
       sys::join({{chapter.folder, chapter.folder / "given", chapter.folder / "harness",
                   installation.root / "common"},
                  installation.case_header_folders})) {
    compiler.insert(compiler.end(), {"-I", folder});
  }
  const sys::Outcome compiled = sys::run(
      sys::join({compiler, sources_of_checks(chapter), libraries, {"-o", draft / "checks"}}));
  if (!compiled.succeeded()) {
    throw std::runtime_error(
        fmt::format("the private checks of {} do not compile:\n{}", chapter.name, compiled.output));
  }
  std::filesystem::rename(draft / "checks", chapter.checks);
}

}  // namespace course
