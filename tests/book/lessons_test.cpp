// What every lesson owes its reader.
#include <regex>
#include <sstream>

#include "book/pages.hpp"
#include "support/answers.hpp"

namespace course::test {

static std::string lesson_of(const ChapterInfo& chapter) {
  return sys::read_file(chapter.folder / "README.md");
}

// From a heading up to the next one of its level.
static std::string section(const std::string& lesson, const std::string& heading) {
  const size_t first = lesson.find("\n## " + heading);
  REQUIRE_MESSAGE(first != std::string::npos, heading);
  return lesson.substr(first, lesson.find("\n## ", first + 1) - first);
}

TEST_CASE("each chapter after the first kernels ends with its three exercises") {
  for (const ChapterInfo& chapter : context().catalog.chapters()) {
    if (chapter.number == 0) continue;
    INFO(chapter.name);
    const auto last = chapter.steps.rbegin();
    CHECK(last[2].kind == StepKind::fix);
    CHECK(last[1].kind == StepKind::fast);
    CHECK(last[0].kind == StepKind::own);
  }
}

TEST_CASE("each question to go further has a folded answer") {
  for (const ChapterInfo& chapter : context().catalog.chapters()) {
    INFO(chapter.name);
    std::istringstream lines(section(lesson_of(chapter), "Going further"));
    std::string order;
    bool is_folded = false;
    for (std::string line; std::getline(lines, line);) {
      if (!is_folded && std::regex_search(line, std::regex(R"(^(\*\*)?\d\. )")))
        order += "question ";
      if (contains(line, "<summary>Answer")) order += "answer ";
      is_folded = (is_folded || contains(line, "<details>")) && !contains(line, "</details>");
    }
    CHECK_MESSAGE(std::regex_match(order, std::regex("(question answer ){2,}")), order);
  }
}

TEST_CASE("no figure holds a line of a solution, and no lesson shows one above its hints") {
  std::string figures;
  for (const sys::Path& file : std::filesystem::directory_iterator(root / "docs/figures")) {
    figures += sys::read_file(file);
  }
  for (const auto& [entity, letter] : {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}}) {
    figures = std::regex_replace(figures, std::regex(entity), letter);
  }
  for (const ChosenStep& chosen : context().catalog.choose("")) {
    INFO(chosen.step->id);
    const std::string lesson = lesson_of(*chosen.chapter);
    const size_t heading = lesson.find("\n## Step " + chosen.step->id + ':');
    REQUIRE(heading != std::string::npos);
    const std::set<std::string> answer = answer_lines(chosen);
    CHECK(lines_shown(answer, figures) == 0);
    CHECK_FALSE(gives_away(answer, lesson.substr(0, lesson.find("<details>", heading))));
  }
}

}  // namespace course::test
