#include "commands/init/pages.hpp"

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "course/lesson.hpp"

namespace course {

std::string front_page(const std::vector<const ChapterInfo*>& chapters, bool with_solutions) {
  std::string lessons;
  for (const ChapterInfo* chapter : chapters) {
    lessons += fmt::format("- [{}](chapters/{}/README.md)\n", chapter->name, chapter->name);
  }
  return fmt::format(
      "# Warp by Warp\n"
      "\n"
      "A CUDA C++ course from reductions to attention. It needs Linux or WSL 2, but no GPU.\n"
      "\n"
      "```sh\n"
      "./course          # sets itself up, and shows which file to open\n"
      "./course watch    # checks a step whenever you save it\n"
      "./course hint     # when you are stuck\n"
      "./course submit --steps {}  # checks that chapter, and packs it to hand in\n"
      "```\n"
      "\n"
      "Your files are in `workspace/`. {}\n"
      "[docs/learning.md](docs/learning.md) explains the commands, and\n"
      "[docs/install.md](docs/install.md) other ways to get the tools.\n"
      "\n"
      "## Lessons\n\n{}",
      chapters.front()->number,
      with_solutions ? "The finished steps are in `solutions/`."
                     : "This copy has no solutions, so `./course run` runs your own steps.",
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

static bool holds(const Handout& handout, const sys::Path& file_or_folder) {
  const auto next = handout.lower_bound(file_or_folder);
  return next != handout.end() && next->first.string().starts_with(file_or_folder.string());
}

std::string without_dead_links(const sys::Path& page, const Handout& handout) {
  std::string words = handout.at(page);
  const Markdown parsed(words);
  // From the last link to the first, so that the offsets hold.
  for (auto link = parsed.links.rbegin(); link != parsed.links.rend(); ++link) {
    const sys::Path target = (page.parent_path() / link->path).lexically_normal();
    if (link->path.empty() || holds(handout, target)) continue;
    const size_t label_end = link->offset - 2;
    words.replace(label_end, words.find(')', label_end) + 1 - label_end, " (not in this copy)");
    words.erase(link->label - link->is_image, 1 + link->is_image);
  }
  return words;
}

}  // namespace course
