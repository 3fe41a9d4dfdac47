#include "workshop/pages.hpp"

#include <regex>

#include "harness/number_text.hpp"
#include "learner/lesson/lesson.hpp"

namespace course {

std::string front_page(const std::vector<const ChapterInfo*>& chapters, bool with_solutions) {
  std::string lessons;
  for (const ChapterInfo* chapter : chapters) {
    lessons += text("- [", chapter->name, "](chapters/", chapter->name, "/README.md)\n");
  }
  return text(
      "# Warp by Warp\n\n"
      "A CUDA C++ course in reductions, scans and sorts. It needs Linux or WSL 2, but no GPU.\n\n"
      "```sh\n"
      "./course          # sets itself up, and shows which file to open\n"
      "./course watch    # checks a step whenever you save it\n"
      "./course hint     # when you are stuck\n"
      "```\n\n"
      "Your files are in `workspace/`. ",
      with_solutions ? "The finished steps are in `solutions/`."
                     : "This copy has no solutions, so `./course run` runs your own steps.",
      "\n[docs/learning.md](docs/learning.md) explains the commands, and\n"
      "[docs/install.md](docs/install.md) other ways to get the tools.\n\n"
      "## Lessons\n\n",
      lessons);
}

std::string without_last_hints(std::string lesson) {
  const std::vector<Hint> hints = hints_in(lesson);
  for (size_t index = hints.size(); index-- > 1;) {
    const Hint& hint = hints[index];
    const bool is_last = index + 1 == hints.size() || hints[index + 1].step != hint.step;
    if (is_last && hints[index - 1].step == hint.step) {
      lesson.erase(hint.begin, hint.end - hint.begin);
    }
  }
  return lesson;
}

std::string without_source_lines(const std::string& svg) {
  static const std::regex source_line(R"(<text [^>]*class="code">[^<]*</text>)");
  return std::regex_replace(svg, source_line, "");
}

static bool holds(const Handout& handout, const sys::Path& file_or_folder) {
  const auto next = handout.lower_bound(file_or_folder);
  return next != handout.end() && next->first.string().starts_with(file_or_folder.string());
}

std::string without_dead_links(const sys::Path& page, const Handout& handout) {
  // Code comes first among the alternatives, so that a lambda's [&](x) is not taken for a link.
  static const std::regex code_or_link(
      R"(```|`[^`\n]*`|!?\[([^\[\]]*)\]\(([^\s():#]+)(#[^\s)]*)?\))");
  const std::string& before = handout.at(page);
  std::string after;
  auto copied = before.begin();
  bool in_listing = false;
  for (std::sregex_iterator match(before.begin(), before.end(), code_or_link), end; match != end;
       ++match) {
    if (match->str() == "```") in_listing = !in_listing;
    if (in_listing || !(*match)[2].matched) continue;
    if (holds(handout, (page.parent_path() / match->str(2)).lexically_normal())) continue;
    after.append(copied, (*match)[0].first).append(match->str(1) + " (not in this copy)");
    copied = (*match)[0].second;
  }
  return after.append(copied, before.end());
}

}  // namespace course
