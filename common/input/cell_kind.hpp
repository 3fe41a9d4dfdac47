// How people write numbers: signs, decimal marks, thousands separators, and words for "no value".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace course::input {

enum class CellKind {
  text,
  missing,          // empty, NA, #DIV/0!
  not_finite,       // nan, -inf
  whole,            // 12, 1e6, 1 234
  point,            // 1.5
  comma,            // 1,5
  point_grouped,    // 1,234.5 or 1,234,567: the comma is plainly a thousands separator
  comma_grouped,    // 1.234,5 or 1.234.567
  ambiguous_point,  // 1.234: a little over one, or over a thousand
  ambiguous_comma,  // 1,234
};
inline constexpr size_t cell_kind_count = static_cast<size_t>(CellKind::ambiguous_comma) + 1;

CellKind kind_of(std::string_view cell);

inline bool is_number(CellKind kind) { return kind >= CellKind::not_finite; }
inline bool is_finite_number(CellKind kind) { return kind >= CellKind::whole; }

// The cell as std::from_chars reads it ("-1234.5e6", "inf", "nan"), if it is a number with this
// decimal mark. The result may point into `storage`.
std::optional<std::string_view> plain_number(std::string_view cell, char mark,
                                             std::string& storage);

}  // namespace course::input
