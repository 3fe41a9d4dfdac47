#include "course/lesson.hpp"

#include <string_view>

namespace course {

static std::string trimmed(std::string words) {
  std::erase(words, '\r');
  words.erase(0, words.find_first_not_of(" \n"));
  words.erase(words.find_last_not_of(" \n") + 1);
  return words;
}

std::vector<Hint> hints_in(const std::string& lesson) {
  constexpr std::string_view heading = "\n## Step ";
  constexpr std::string_view summary_end = "</summary>";
  constexpr std::string_view closing = "</details>";
  constexpr std::string_view id_letters = "0123456789.abcdefghijklmnopqrstuvwxyz";
  constexpr size_t none = std::string::npos;

  // A lesson may begin with a heading. Each position in `padded` is one more than in `lesson`.
  const std::string padded = '\n' + lesson;
  std::vector<Hint> hints;
  for (size_t at = 0; (at = padded.find("<summary>Hint", at)) != none;) {
    const size_t section = padded.rfind("\n## ", at);
    const size_t begin = padded.rfind("<details>", at);
    const size_t words = padded.find(summary_end, at);
    at = padded.find(closing, words);
    if (section == none || begin == none || at == none) continue;
    if (padded.compare(section, heading.size(), heading) != 0) continue;

    const size_t id = section + heading.size();
    const size_t first = words + summary_end.size();
    hints.push_back({padded.substr(id, padded.find_first_not_of(id_letters, id) - id),
                     trimmed(padded.substr(first, at - first)), begin - 1,
                     at - 1 + closing.size()});
  }
  return hints;
}

std::string title_of(const std::string& lesson) {
  const std::string line = lesson.substr(0, lesson.find('\n'));
  const size_t dot = line.find(". ");
  return dot == std::string::npos ? "" : trimmed(line.substr(dot + 2));
}

}  // namespace course
