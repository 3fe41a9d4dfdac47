// What one pass over a text table learns about a column, and the decimal mark that follows from it.
#pragma once

#include <array>
#include <vector>

#include "input/cell_kind.hpp"

namespace course::input {

class ColumnSummary {
 public:
  void add(size_t row, std::string_view cell);

  bool saw(CellKind kind) const { return seen_[static_cast<size_t>(kind)]; }
  bool proves_point() const { return saw(CellKind::point) || saw(CellKind::point_grouped); }
  bool proves_comma() const { return saw(CellKind::comma) || saw(CellKind::comma_grouped); }
  bool has_numbers() const { return numbers_ > 0; }
  bool mostly_numbers() const { return numbers_ > 0 && numbers_ >= texts_; }
  bool counts_rows() const { return counts_from_[0] || counts_from_[1]; }

 private:
  std::array<bool, cell_kind_count> seen_{};
  std::array<bool, 2> counts_from_{true, true};
  size_t numbers_ = 0;
  size_t texts_ = 0;
};

// How to read one column's numbers.
struct DecimalRule {
  char mark = '.';
  std::optional<CellKind> refused;  // cells such as 1,234, if nothing shows what they mean
};

std::vector<DecimalRule> choose_decimal_rules(const std::vector<ColumnSummary>& columns,
                                              char delimiter);

}  // namespace course::input
