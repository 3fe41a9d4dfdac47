// What one pass over a text table learns about a column, and the decimal mark that follows from it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "input/spelling.hpp"

namespace course::input {

class Census {
 public:
  void add(size_t row, std::string_view cell);

  bool saw(Spelling spelling) const { return seen_[static_cast<size_t>(spelling)]; }
  bool proves_point() const { return saw(Spelling::point) || saw(Spelling::point_grouped); }
  bool proves_comma() const { return saw(Spelling::comma) || saw(Spelling::comma_grouped); }
  bool mostly_numbers() const { return numbers_ > 0 && numbers_ >= texts_; }
  bool counts_rows() const { return counts_from_[0] || counts_from_[1]; }

 private:
  std::array<bool, spelling_count> seen_{};
  std::array<bool, 2> counts_from_{true, true};
  size_t numbers_ = 0;
  size_t texts_ = 0;
};

// How to read one column's numbers.
struct MarkRule {
  char mark = '.';
  std::optional<Spelling> refused;  // a doubtful spelling that nothing in the file explains
};

std::vector<MarkRule> choose_marks(const std::vector<Census>& columns, char delimiter);

}  // namespace course::input
