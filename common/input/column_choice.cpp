#include "input/column_choice.hpp"

#include <charconv>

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

std::vector<size_t> non_index_columns(const TableSource& source) {
  return columns_where(source,
                       [](const Column& column) { return column.numeric && !column.is_index; });
}

std::string list_columns(const TableSource& source, const std::vector<size_t>& columns) {
  constexpr size_t most_listed = 20;
  std::string list;
  for (size_t i = 0; i < columns.size(); ++i) {
    if (i == most_listed) return fmt::format("{} and {} more", list, columns.size() - i);
    list += (i == 0 ? "" : ", ") + source.label(columns[i]);
  }
  return list;
}

std::string describe_all_columns(const TableSource& source) {
  if (source.columns.empty()) return "The file is empty.";
  const auto all = columns_where(source, [](const Column&) { return true; });
  return fmt::format("The columns are {}.", list_columns(source, all));
}

size_t only_numeric_column(const TableSource& source, const std::string& option) {
  if (source.columns.size() == 1) return 0;
  const std::string& file = source.file.name();
  const std::string choose = "Choose with " + option + ", by name or by number from 1.";
  const std::vector<size_t> candidates = non_index_columns(source);
  if (candidates.empty()) {
    refuse_input(file, "no column holds plain numbers{}. {} {}",
                 data_columns(source).empty() ? "" : ", except row numbers",
                 describe_all_columns(source), choose);
  }
  if (candidates.size() > 1) {
    refuse_input(file, "several columns hold numbers: {}. {}",
                 list_columns(source, data_columns(source)), choose);
  }
  source.note(file, "using column {}. Choose another with {}.", source.label(candidates[0]),
              option);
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
  const std::string wanted = sys::lower_case(std::string(trim(name, " #")));
  return columns_where(source, [&](const Column& column) {
    return !column.name.empty() && is_any_of(trim(column.name, " #"), {wanted});
  });
}

}  // namespace

size_t select_column(const TableSource& source, const std::string& selector,
                     const std::string& option) {
  if (selector.empty()) return only_numeric_column(source, option);
  const std::string asked = option + " " + excerpt(selector);
  const std::vector<size_t> named = columns_named(source, selector);
  const std::optional<size_t> numbered = column_numbered(source, selector);
  const std::string& file = source.file.name();
  if (named.size() > 1) {
    refuse_input(file, "{} names both column {} and column {}. Give the number instead.", asked,
                 named[0] + 1, named[1] + 1);
  }
  if (named.empty() && !numbered) {
    refuse_input(file, "there is no column for {}. {} Give a name or a number from 1.", asked,
                 describe_all_columns(source));
  }
  if (named.empty()) return *numbered;
  if (numbered && numbered != named[0]) {
    source.note(file, "{} is taken as the name of column {}, not as a number.", asked,
                named[0] + 1);
  }
  return named[0];
}

std::vector<size_t> data_columns(const TableSource& source) {
  return columns_where(source, [](const Column& column) {
    return column.numeric && !(column.is_index && column.name.empty());
  });
}

std::vector<size_t> select_all_columns(const TableSource& source) {
  if (non_index_columns(source).empty()) return {only_numeric_column(source, "--column")};
  std::vector<size_t> chosen = data_columns(source);
  if (non_index_columns(source).size() < source.columns.size()) {
    source.note(source.file.name(), "of {} columns, using {}. Choose with --column.",
                source.columns.size(), list_columns(source, chosen));
  }
  return chosen;
}

std::vector<size_t> select_matrix_columns(const TableSource& source) {
  const auto is_label = [](const Column& column) {
    return (column.has_words && !column.has_numbers) || (column.is_index && column.name.empty());
  };
  std::vector<size_t> chosen = columns_where(source, std::not_fn(is_label));
  const std::vector<size_t> labels = columns_where(source, is_label);
  if (labels.empty()) return chosen;
  if (chosen.empty()) {
    refuse_input(source.file.name(), "no column holds plain numbers. {}",
                 describe_all_columns(source));
  }
  source.note(source.file.name(), "left out {} of labels: {}.",
              sys::counted(labels.size(), "column"), list_columns(source, labels));
  return chosen;
}

}  // namespace course::input
