#pragma once

#include <sstream>
#include <string>
#include <vector>

namespace emu {

// The arguments as a stream would print them, one after another.
template <typename... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str();
}

// Rows of cells in aligned columns. The first `left_columns` are flush left, the others right.
std::string aligned_table(const std::vector<std::vector<std::string>>& rows, size_t left_columns);

}  // namespace emu
