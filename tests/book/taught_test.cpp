// Nothing is given that an earlier step did not have the learner write. Each given header says
//   // Taught in step 5.4a: name, other_name as its_name_in_the_solution.
// or, if it holds no algorithm,
//   // No step teaches this: why.
#include <regex>

#include "book/pages.hpp"
#include "emulator/compiler/tokens.hpp"

namespace course::test {
namespace {

// Device code of more statements than this is an idea, and needs a step.
constexpr size_t most_untaught_statements = 3;

struct Mark {
  std::string step;
  std::string name;
  std::string name_in_solution;
};

std::vector<std::smatch> matches_in(const std::string& text, const std::regex& pattern) {
  return {std::sregex_iterator(text.begin(), text.end(), pattern), std::sregex_iterator()};
}

std::vector<Mark> marks_in(const std::string& header) {
  static const std::regex line(R"(// Taught in step (\d+\.\w+): ([^.]*)\.)");
  static const std::regex name(R"((\w+)(?: as (\w+))?)");
  std::vector<Mark> marks;
  for (const std::smatch& mark : matches_in(header, line)) {
    const std::string names = mark[2];
    for (const std::smatch& each : matches_in(names, name)) {
      marks.push_back({mark[1], each[1], each[each[2].matched ? 2 : 1]});
    }
  }
  return marks;
}

// The functions and types that a source defines, each with its number of device statements.
std::map<std::string, size_t> definitions_in(const std::string& source) {
  const emu::Tokens tokens(source);
  std::map<std::string, size_t> definitions;
  std::string name;
  size_t first = 0;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const bool is_attribute = tokens.is(at - 1, "__launch_bounds__") ||
                              tokens.is(at - 1, "alignas") || tokens.is(at - 1, "__align__");
    if (tokens.is(at, "(")) {
      if (name.empty() && !is_attribute) name = tokens[at - 1].text;
      at = tokens.partner(at);
    } else if (tokens.is(at, "{") && !tokens.is(first, "namespace")) {
      if (name.empty()) name = tokens[tokens.is(at - 2, ":") ? at - 3 : at - 1].text;
      const std::string text = tokens.spelling(first, tokens.partner(at));
      const bool on_device = contains(text, "__device__") || contains(text, "__global__");
      definitions[name] += on_device ? std::ranges::count(text, ';') : 0;
      at = tokens.partner(at);
    }
    if (tokens.is(at, ";") || tokens.is(at, "{") || tokens.is(at, "}")) {
      name.clear();
      first = at + 1;
    }
  }
  return definitions;
}

bool mentions(const std::string& source, const std::string& name) {
  const emu::Tokens tokens(source);
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (tokens.is(at, name)) return true;
  }
  return false;
}

bool includes(const sys::Path& file, const sys::Path& header, const ChapterInfo& chapter) {
  static const std::regex directive("#include \"([^\"]+)\"");
  const std::string source = sys::read_file(file);
  for (const std::smatch& included : matches_in(source, directive)) {
    for (const sys::Path& folder : {chapter.folder, chapter.folder / "given", root / "common"}) {
      const sys::Path next = folder / included[1].str();
      if (exists(next) && (equivalent(next, header) || includes(next, header, chapter))) {
        return true;
      }
    }
  }
  return false;
}

std::vector<sys::Path> given_headers() {
  std::vector<sys::Path> folders = {root / "common/support"};
  for (const ChapterInfo& chapter : context().catalog.chapters()) {
    if (exists(chapter.folder / "given")) folders.push_back(chapter.folder / "given");
  }
  std::vector<sys::Path> headers;
  for (const sys::Path& folder : folders) {
    headers.insert(headers.end(), std::filesystem::directory_iterator(folder), {});
  }
  return headers;
}

}  // namespace

TEST_CASE("marks and definitions are found") {
  const std::vector<Mark> marks = marks_in("// Taught in step 5.4a: scan,\n// Pair as Two.\n");
  REQUIRE(marks.size() == 2);
  CHECK(marks[0].step == "5.4a");
  CHECK(marks[0].name_in_solution == "scan");
  CHECK(marks[1].name == "Pair");
  CHECK(marks[1].name_in_solution == "Two");

  const std::map<std::string, size_t> expected = {{"host", 0}, {"Pair", 2}, {"kernel", 1}};
  CHECK(definitions_in("int declared(); namespace n { void host() { a; } }"
                       "struct alignas(8) Pair { int a; __device__ void f() { b; } };"
                       "__global__ void __launch_bounds__(2) kernel(int a) { c; }") == expected);
}

TEST_CASE("each given header names the steps that teach all of its device code") {
  for (const sys::Path& file : given_headers()) {
    INFO(file.string());
    const std::string header = sys::read_file(file);
    const std::vector<Mark> marks = marks_in(header);
    CHECK((!marks.empty() || contains(header, "// No step teaches this: ")));
    for (const auto& definition : definitions_in(header)) {
      if (definition.second <= most_untaught_statements) continue;
      CHECK_MESSAGE(std::ranges::count(marks, definition.first, &Mark::name) > 0, definition.first);
    }
  }
}

TEST_CASE("a step's solution has what it teaches, and no step is given that before") {
  const Catalog& catalog = context().catalog;
  for (const sys::Path& file : given_headers()) {
    const std::string header = sys::read_file(file);
    for (const Mark& mark : marks_in(header)) {
      INFO(mark.name, " of ", file.string(), ", taught in step ", mark.step);
      const Step* teacher = catalog.choose(mark.step).front().step;
      CHECK(definitions_in(header).contains(mark.name));
      CHECK(definitions_in(sys::read_file(context().solutions() / teacher->file))
                .contains(mark.name_in_solution));
      for (const ChosenStep& earlier : catalog.choose("")) {
        for (const sys::Path& source : {earlier.chapter->skeleton(*earlier.step),
                                        context().solutions() / earlier.step->file}) {
          const bool is_given = mentions(sys::read_file(source), mark.name) &&
                                includes(source, file, *earlier.chapter);
          CHECK_MESSAGE(!is_given, source.string());
        }
        if (earlier.step == teacher) break;
      }
    }
  }
}

}  // namespace course::test
