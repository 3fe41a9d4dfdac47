#pragma once

#include <string>

namespace course::grading {

// The text of the page that Canvas or Moodle makes of a text entry: its preformatted blocks, or if
// it has none, all but its headings.
std::string code_in_text_entry(const std::string& html);

}  // namespace course::grading
