#include "input/cell_kind.hpp"

#include "input/text.hpp"

namespace course::input {
namespace {

constexpr std::string_view typographic_minus = "\u2212";
constexpr size_t max_exponent_digits = 9;

bool take(std::string_view& rest, std::string_view prefix) {
  if (!rest.starts_with(prefix)) return false;
  rest.remove_prefix(prefix.size());
  return true;
}

bool take(std::string_view& rest, char c) {
  if (!rest.starts_with(c)) return false;
  rest.remove_prefix(1);
  return true;
}

size_t take_digits(std::string_view& rest) {
  size_t count = 0;
  while (count < rest.size() && is_digit(rest[count])) ++count;
  rest.remove_prefix(count);
  return count;
}

// Returns whether the sign was a minus.
bool take_sign(std::string_view& rest) {
  if (rest.empty() || is_digit(rest[0]) || take(rest, '+')) return false;
  return take(rest, '-') || take(rest, typographic_minus);
}

// Spaces, no-break spaces and apostrophes separate thousands whatever the decimal mark.
bool take_neutral_separator(std::string_view& rest) {
  return take(rest, ' ') || take(rest, '\'') || take(rest, "\u00A0") || take(rest, "\u202F") ||
         take(rest, "\u2009") || take(rest, "\u2019");
}

struct NumberParts {
  bool has_mark = false;
  bool has_other_mark = false;  // as a thousands separator
  bool has_separator = false;   // of any kind
};

std::optional<NumberParts> scan_number(std::string_view rest, char mark) {
  NumberParts parts;
  take_sign(rest);
  const bool leading_zero = rest.starts_with('0');
  size_t digits = take_digits(rest);
  const bool may_have_groups = digits >= 1 && digits <= 3 && !leading_zero;
  while (may_have_groups && !rest.empty() && rest[0] != mark) {
    if (take(rest, mark == '.' ? ',' : '.')) {
      parts.has_other_mark = true;
    } else if (!take_neutral_separator(rest)) {
      break;
    }
    parts.has_separator = true;
    if (take_digits(rest) != 3) return std::nullopt;
  }
  if (take(rest, mark)) {
    parts.has_mark = true;
    const size_t decimals = take_digits(rest);
    if (decimals == 0 && mark == ',') return std::nullopt;  // "1." is a number; "1," is a list
    digits += decimals;
  }
  if (!parts.has_separator && (take(rest, 'e') || take(rest, 'E'))) {
    take_sign(rest);
    const size_t exponent_digits = take_digits(rest);
    if (exponent_digits == 0 || exponent_digits > max_exponent_digits) return std::nullopt;
  }
  if (digits == 0 || !rest.empty()) return std::nullopt;
  return parts;
}

// -12 or -12.5: nearly every cell of nearly every file, so it gets a fast path.
std::optional<CellKind> kind_if_simple(std::string_view rest) {
  take(rest, '-');
  if (take_digits(rest) == 0) return std::nullopt;
  if (rest.empty()) return CellKind::whole;
  if (!take(rest, '.') || take_digits(rest) == 3) return std::nullopt;  // three may be thousands
  return rest.empty() ? std::optional(CellKind::point) : std::nullopt;
}

std::optional<std::string_view> not_finite_number(std::string_view cell) {
  const bool negative = take_sign(cell);
  if (is_any_of(cell, {"nan", "nan(ind)"})) return "nan";
  if (is_any_of(cell, {"inf", "infinity", "\u221E"})) return negative ? "-inf" : "inf";
  return std::nullopt;
}

bool means_missing(std::string_view cell) {
  const bool spreadsheet_error =
      cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?'));
  return cell.empty() || spreadsheet_error ||
         is_any_of(cell, {"na", "n/a", "#n/a", "<na>", "null", "none", "\\n", "-", "?", "."});
}

}  // namespace

CellKind kind_of(std::string_view cell) {
  if (const auto kind = kind_if_simple(cell)) return *kind;
  const auto with_point = scan_number(cell, '.');
  if (with_point && !with_point->has_mark && !with_point->has_other_mark) return CellKind::whole;
  const auto with_comma = scan_number(cell, ',');
  if (with_point && with_comma) {
    return with_point->has_mark ? CellKind::ambiguous_point : CellKind::ambiguous_comma;
  }
  if (with_point) return with_point->has_other_mark ? CellKind::point_grouped : CellKind::point;
  if (with_comma) return with_comma->has_other_mark ? CellKind::comma_grouped : CellKind::comma;
  if (not_finite_number(cell)) return CellKind::not_finite;
  return means_missing(cell) ? CellKind::missing : CellKind::text;
}

std::optional<std::string_view> plain_number(std::string_view cell, char mark,
                                             std::string& storage) {
  if (mark == '.' && kind_if_simple(cell)) return cell;
  if (!scan_number(cell, mark)) return not_finite_number(cell);
  storage.resize(cell.size());
  size_t length = 0;
  while (!cell.empty()) {
    const char c = cell[0];
    if (is_digit(c) || c == '-') {
      storage[length++] = c;
    } else if (c == mark) {
      storage[length++] = '.';
    } else if (c == 'e' || c == 'E') {
      storage[length++] = 'e';
    } else if (cell.starts_with(typographic_minus)) {
      storage[length++] = '-';
    }
    cell.remove_prefix(1);
  }
  return std::string_view(storage.data(), length);
}

}  // namespace course::input
