#include "input/census.hpp"

#include <charconv>

namespace course::input {

void Census::add(size_t row, std::string_view cell) {
  const Spelling spelling = spelling_of(cell);
  seen_[static_cast<size_t>(spelling)] = true;
  if (is_number(spelling)) ++numbers_;
  if (spelling == Spelling::text) ++texts_;

  if (!counts_rows()) return;
  size_t value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  const bool is_count = error == std::errc{} && end == cell.data() + cell.size();
  for (const size_t first : {0, 1}) counts_from_[first] &= is_count && value == row + first;
}

// A column's own cells decide, then the other columns', then custom: a semicolon goes with decimal
// commas, all else with points. The other mark counts as a thousands separator only where some cell
// such as 1.234,5 shows it to be one.
std::vector<MarkRule> choose_marks(const std::vector<Census>& columns, char delimiter) {
  bool points = false;
  bool commas = false;
  bool groups_by_comma = false;
  bool groups_by_point = false;
  for (const Census& column : columns) {
    if (!column.mostly_numbers()) continue;
    points |= column.proves_point();
    commas |= column.proves_comma();
    groups_by_comma |= column.saw(Spelling::point_grouped);
    groups_by_point |= column.saw(Spelling::comma_grouped);
  }
  const bool file_uses_commas = points == commas ? delimiter == ';' : commas;

  std::vector<MarkRule> rules;
  for (const Census& column : columns) {
    const bool undecided = column.proves_point() == column.proves_comma();
    const bool uses_commas = undecided ? file_uses_commas : column.proves_comma();
    const Spelling doubtful = uses_commas ? Spelling::doubtful_point : Spelling::doubtful_comma;
    const bool explained = uses_commas ? groups_by_point : groups_by_comma;
    MarkRule& rule = rules.emplace_back();
    rule.mark = uses_commas ? ',' : '.';
    if (column.saw(doubtful) && !explained) rule.refused = doubtful;
  }
  return rules;
}

}  // namespace course::input
