#include "input/column_summary.hpp"

#include <charconv>

namespace course::input {

void ColumnSummary::add(size_t row, std::string_view cell) {
  const CellKind kind = kind_of(cell);
  seen_[static_cast<size_t>(kind)] = true;
  if (is_number(kind)) ++numbers_;
  if (kind == CellKind::text) ++texts_;

  if (!counts_rows()) return;
  size_t value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  const bool is_count = error == std::errc{} && end == cell.data() + cell.size();
  for (const size_t first : {0, 1}) counts_from_[first] &= is_count && value == row + first;
}

// The decimal mark is the one that the column's own cells show, or else the other columns'. Failing
// that, it is a comma in files with semicolons and a point elsewhere. The other mark counts as a
// thousands separator only if some cell, such as 1.234,5, shows it to be one.
std::vector<DecimalRule> choose_decimal_rules(const std::vector<ColumnSummary>& columns,
                                              char delimiter) {
  bool points = false;
  bool commas = false;
  bool groups_by_comma = false;
  bool groups_by_point = false;
  for (const ColumnSummary& column : columns) {
    if (!column.mostly_numbers()) continue;
    points |= column.proves_point();
    commas |= column.proves_comma();
    groups_by_comma |= column.saw(CellKind::point_grouped);
    groups_by_point |= column.saw(CellKind::comma_grouped);
  }
  const bool file_uses_commas = points == commas ? delimiter == ';' : commas;

  std::vector<DecimalRule> rules;
  for (const ColumnSummary& column : columns) {
    const bool undecided = column.proves_point() == column.proves_comma();
    const bool uses_commas = undecided ? file_uses_commas : column.proves_comma();
    const CellKind ambiguous = uses_commas ? CellKind::ambiguous_point : CellKind::ambiguous_comma;
    const bool explained = uses_commas ? groups_by_point : groups_by_comma;
    DecimalRule& rule = rules.emplace_back();
    rule.mark = uses_commas ? ',' : '.';
    if (column.saw(ambiguous) && !explained) rule.refused = ambiguous;
  }
  return rules;
}

}  // namespace course::input
