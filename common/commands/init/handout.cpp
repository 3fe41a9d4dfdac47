#include "commands/init/handout.hpp"

#include <regex>

#include "base/text.hpp"
#include "commands/init/pages.hpp"
#include "course/extra.hpp"

namespace course {
namespace {

// Editors' backups and swap files may hold anything, a solution too.
bool is_stray(const sys::Path& file) {
  static const std::regex stray(R"([.#].*|.*(~|\.orig|\.bak|\.saved\d+))");
  return std::regex_match(file.filename().string(), stray);
}

void add_folder(Handout& handout, const sys::Path& folder, const sys::Path& place) {
  if (!std::filesystem::is_directory(folder)) return;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file() || is_stray(entry)) continue;
    handout[place / entry.path().lexically_relative(folder)] = sys::read_file(entry);
  }
}

// Only the cases. The variants and the honest versions beside them are solutions by other names.
void add_checks(Handout& handout, const sys::Path& folder, const sys::Path& place) {
  for (const sys::Path& file : std::filesystem::directory_iterator(folder)) {
    if (is_stray(file) || (file.extension() != ".cpp" && file.extension() != ".hpp")) continue;
    handout[place / file.filename()] = sys::read_file(file);
  }
}

void add_chapter(Handout& handout, const Context& context, const ChapterInfo& chapter) {
  add_folder(handout, chapter.folder, sys::Path("chapters") / chapter.name);
  const sys::Path tests = sys::Path("tests") / chapter.name;
  const sys::Path origin = chapter.is_extra ? context.merged : context.installation.root;
  for (const sys::Path& folder : folders_of_cases(origin / tests)) {
    add_checks(handout, folder, folder.lexically_relative(origin));
  }
  for (const Step& step : chapter.steps) {
    handout[sys::Path("workspace") / step.file] = sys::read_file(chapter.skeleton(step));
  }
}

// A header for later chapters holds the answer to an earlier step, so it goes unless it is needed.
void drop_unused_support(Handout& handout) {
  const auto is_unused = [&](const Handout::value_type& header) {
    if (header.first.parent_path() != "common/support") return false;
    const std::string line =
        fmt::format("#include \"support/{}\"", header.first.filename().string());
    return std::ranges::none_of(handout, [&](const Handout::value_type& file) {
      return file.first.extension() != ".md" && file.second.find(line) != std::string::npos;
    });
  };
  while (std::erase_if(handout, is_unused) != 0) continue;
}

// An example names the steps that it gives away, in a line at its top.
bool gives_away_step(const std::string& example, const std::vector<const ChapterInfo*>& chapters) {
  const size_t begin = example.find("// It gives away");
  if (begin == std::string::npos) return false;
  std::string line = example.substr(begin, example.find('\n', begin) - begin);
  std::ranges::replace(line, ',', ' ');
  return std::ranges::any_of(chapters, [&](const ChapterInfo* chapter) {
    return std::ranges::any_of(chapter->steps, [&](const Step& step) {
      return line.find(' ' + step.id + ' ') != std::string::npos;
    });
  });
}

void hide_answers(Handout& handout, const std::vector<const ChapterInfo*>& chapters) {
  std::erase_if(handout, [&](const Handout::value_type& file) {
    return file.first.filename() == "example.cu" && gives_away_step(file.second, chapters);
  });
  drop_unused_support(handout);
  handout.erase("docs/teaching.md");  // it says where the given code holds answers
  for (auto& [name, contents] : handout) {
    if (name.extension() == ".md") contents = without_last_hints(contents);
  }
}

}  // namespace

Handout make_handout(const Context& context, const std::vector<const ChapterInfo*>& chapters,
                     bool with_solutions) {
  const sys::Path& root = context.installation.root;
  Handout handout = {{".gitignore", "/build/\n/workspace/.clangd\n/workspace/.progress/\n"},
                     {"README.md", front_page(chapters, with_solutions)}};
  for (const char* name : {"course", "CMakeLists.txt", "CMakePresets.json", "environment.yml",
                           "LICENSE", "benchmarks/calibrate.cu"}) {
    handout[name] = sys::read_file(root / name);
  }
  for (const char* name : {"common", "docs", ".devcontainer"}) {
    add_folder(handout, root / name, name);
  }
  for (const ChapterInfo* chapter : chapters) {
    add_chapter(handout, context, *chapter);
    if (!with_solutions) continue;
    add_folder(handout, context.solutions() / chapter->name, "solutions/" + chapter->name);
  }
  if (!with_solutions) hide_answers(handout, chapters);

  for (auto& [name, contents] : handout) {
    if (name.extension() == ".md") contents = without_dead_links(name, handout);
  }
  return handout;
}

}  // namespace course
