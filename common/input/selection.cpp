#include "input/selection.hpp"

#include <charconv>

#include "base/text.hpp"

namespace course::input {
namespace {

template <class Predicate>
std::vector<size_t> columns_where(const TableSource& source, const Predicate& wanted) {
  std::vector<size_t> found;
  for (size_t column = 0; column < source.columns.size(); ++column) {
    if (wanted(source.columns[column])) found.push_back(column);
  }
  return found;
}

std::vector<size_t> measured_columns(const TableSource& source) {
  return columns_where(source,
                       [](const Column& column) { return column.numeric && !column.numbers_rows; });
}

std::string list_columns(const TableSource& source, const std::vector<size_t>& columns) {
  constexpr size_t most_listed = 20;
  std::string list;
  for (size_t i = 0; i < columns.size(); ++i) {
    if (i == most_listed) return list + " and " + std::to_string(columns.size() - i) + " more";
    list += (i == 0 ? "" : ", ") + source.label(columns[i]);
  }
  return list;
}

std::string describe_all_columns(const TableSource& source) {
  if (source.columns.empty()) return "The file is empty.";
  return "The columns are " +
         list_columns(source, columns_where(source, [](const Column&) { return true; })) + ".";
}

size_t only_numeric_column(const TableSource& source, const std::string& option) {
  if (source.columns.size() == 1) return 0;
  const std::string choose = "Choose with " + option + ", by name or by number from 1.";
  const std::vector<size_t> candidates = measured_columns(source);
  if (candidates.empty()) {
    const std::string but = data_columns(source).empty() ? "" : " but the rows' own";
    throw InputError(source.file.name() + ": no column holds plain numbers" + but + ". " +
                     describe_all_columns(source) + " " + choose);
  }
  if (candidates.size() > 1) {
    throw InputError(source.file.name() + ": several columns hold numbers: " +
                     list_columns(source, data_columns(source)) + ". " + choose);
  }
  source.note(source.file.name(), "using column " + source.label(candidates[0]) +
                                      ". Choose another with " + option + ".");
  return candidates[0];
}

std::optional<size_t> column_numbered(const TableSource& source, const std::string& selector) {
  size_t number = 0;
  const char* end = selector.data() + selector.size();
  if (std::from_chars(selector.data(), end, number).ptr != end) return std::nullopt;
  if (number < 1 || number > source.columns.size()) return std::nullopt;
  return number - 1;
}

std::vector<size_t> columns_named(const TableSource& source, std::string_view name) {
  auto exact = columns_where(source, [&](const Column& column) { return column.name == name; });
  if (!exact.empty()) return exact;
  return columns_where(source, [&](const Column& column) {
    return !column.name.empty() && equal_ignoring_case(trim(column.name, " #"), trim(name, " #"));
  });
}

}  // namespace

size_t select_column(const TableSource& source, const std::string& selector,
                     const std::string& option) {
  if (selector.empty()) return only_numeric_column(source, option);
  const std::string asked = option + " " + excerpt(selector);
  const std::vector<size_t> named = columns_named(source, selector);
  const std::optional<size_t> numbered = column_numbered(source, selector);
  if (named.size() > 1) {
    throw InputError(source.file.name() + ": " + asked + " names both column " +
                     std::to_string(named[0] + 1) + " and column " + std::to_string(named[1] + 1) +
                     ". Give the number instead.");
  }
  if (named.size() == 1) {
    if (numbered && numbered != named[0]) {
      source.note(source.file.name(), asked + " is taken as the name of column " +
                                          std::to_string(named[0] + 1) + ", not as a number.");
    }
    return named[0];
  }
  if (numbered) return *numbered;
  throw InputError(source.file.name() + ": there is no column for " + asked + ". " +
                   describe_all_columns(source) + " Give a name or a number from 1.");
}

std::vector<size_t> data_columns(const TableSource& source) {
  return columns_where(source, [](const Column& column) {
    return column.numeric && !(column.numbers_rows && column.name.empty());
  });
}

std::vector<size_t> select_all_columns(const TableSource& source) {
  if (measured_columns(source).empty()) return {only_numeric_column(source, "--column")};
  std::vector<size_t> chosen = data_columns(source);
  if (measured_columns(source).size() < source.columns.size()) {
    source.note(source.file.name(), "of " + sys::counted(source.columns.size(), "column") +
                                        ", using " + list_columns(source, chosen) +
                                        ". Choose with --column.");
  }
  return chosen;
}

}  // namespace course::input
