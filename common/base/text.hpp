// Formatting, which is fmt's, and what std::string lacks.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

namespace sys {

// "1 row", "2 rows".
inline std::string counted(size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// Of ASCII letters only, whatever the locale.
inline std::string lower_case(std::string word) {
  for (char& letter : word) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return word;
}

inline void replace_all(std::string& whole, const std::string& part, const std::string& with) {
  for (size_t at = 0; (at = whole.find(part, at)) != std::string::npos; at += with.size()) {
    whole.replace(at, part.size(), with);
  }
}

// Editors on Windows put one at the start of a file.
inline std::string without_byte_order_mark(std::string contents) {
  if (contents.starts_with("\xef\xbb\xbf")) contents.erase(0, 3);
  return contents;
}

// A short name for the bytes. Other bytes can be made to share it, so it proves nothing.
inline std::string digest(const std::string& bytes) {
  return fmt::format("{:x}", std::hash<std::string>{}(bytes));
}

// The candidate that takes the fewest edits to reach from `word`.
std::string closest(const std::string& word, const std::vector<std::string>& candidates);

// Rows of cells in aligned columns. The first `left_columns` are flush left, the others right.
std::string aligned_table(const std::vector<std::vector<std::string>>& rows, size_t left_columns);

}  // namespace sys
