// What the commands read from a chapter's README.md.
#pragma once

#include <string>
#include <vector>

namespace course {

struct Hint {
  std::string step;  // "1.3"
  std::string words;
  size_t begin = 0;  // of the whole <details> block in the lesson
  size_t end = 0;
};

// The <details><summary>Hint N</summary> blocks under the headings "## Step N.K: title", in order.
std::vector<Hint> hints_in(const std::string& lesson);

// From the first line, "# N. Title".
std::string title_of(const std::string& lesson);

}  // namespace course
