#include "user_tables.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "steps.hpp"

using namespace course;

NumberedRows number_keys(const std::vector<int64_t>& keys, std::vector<double> values) {
  std::vector<int64_t> distinct = keys;
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  if (distinct.size() > max_key_count) {
    throw InputError(fmt::format("the table has {} different keys, and the steps take at most {}.",
                                 distinct.size(), max_key_count));
  }
  std::vector<int> numbers;
  numbers.reserve(keys.size());
  for (const int64_t key : keys) {
    numbers.push_back(std::ranges::lower_bound(distinct, key) - distinct.begin());
  }
  return {{std::move(numbers), std::move(values)}, std::move(distinct), {}};
}

std::string json_name(const std::string& name) {
  return nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string shown_name(const std::string& name) {
  return std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }) ? json_name(name)
                                                                            : name;
}

static void check_name(const Table& table, size_t row, const std::string& name) {
  if (name.empty()) {
    throw InputError(table.place(row) + ": the key is empty. Fill it in, or delete the row.");
  }
  try {
    nlohmann::json(name).dump();
  } catch (const nlohmann::json::type_error&) {
    throw InputError(table.place(row) + ": the key is not UTF-8. Save the file as \"CSV UTF-8\".");
  }
}

NumberedRows read_rows(const Table& table, const std::string& key_column,
                       const std::string& value_column) {
  if (!table.has_words(key_column, "--key")) {
    const auto keys = table.column<int64_t>(key_column, "--key");
    return number_keys(keys, table.column<double>(value_column, "--value"));
  }
  // A name's number is known only once all names are, so each row points to its name's entry.
  std::map<std::string, int64_t> number_of;
  std::vector<const int64_t*> entries;
  table.read_text(key_column, "--key", [&](std::string_view name) {
    const auto [entry, is_new] = number_of.try_emplace(std::string(name));
    if (is_new) check_name(table, entries.size(), entry->first);
    entries.push_back(&entry->second);
  });
  std::vector<std::string> names;
  names.reserve(number_of.size());
  for (auto& [name, number] : number_of) {
    number = std::ssize(names);
    names.push_back(name);
  }
  std::vector<int64_t> keys;
  keys.reserve(entries.size());
  for (const int64_t* number : entries) keys.push_back(*number);

  NumberedRows input = number_keys(keys, table.column<double>(value_column, "--value"));
  input.name_of_number = std::move(names);
  return input;
}

Rows sorted_by_key(const Rows& rows, size_t key_count) {
  std::vector<size_t> next_place(key_count);
  for (const int key : rows.keys) ++next_place[key];
  std::exclusive_scan(next_place.begin(), next_place.end(), next_place.begin(), size_t{0});

  Rows sorted = rows;
  for (size_t row = 0; row < rows.keys.size(); ++row) {
    const size_t place = next_place[rows.keys[row]]++;
    sorted.keys[place] = rows.keys[row];
    sorted.values[place] = rows.values[row];
  }
  return sorted;
}

// The key's column and the count's. A wider table may also have an index, or remarks.
static std::vector<std::string> count_columns(const Table& table, bool keys_are_names) {
  std::vector<std::string> columns;
  columns.reserve(table.column_count());
  for (size_t column = 0; column < table.column_count(); ++column) {
    columns.push_back(table.column_name(column));
  }
  if (columns.size() == 2)
    return columns[0] == columns[1] ? std::vector<std::string>{"1", "2"} : columns;

  const std::vector<std::string> numeric = table.numeric_columns();
  std::erase_if(columns, [&](const std::string& column) {
    return std::ranges::count(numeric, column) == 0 &&
           !(keys_are_names && table.has_words(column, "--counts"));
  });
  if (columns.size() != 2) {
    throw InputError(table.place(0) + ": --counts needs two columns: a key, then its count.");
  }
  return columns;
}

Counts read_counts(const Table& table, const NumberedRows& input) {
  if (table.row_count() == 0) return {};
  const std::vector<std::string> columns = count_columns(table, input.has_names());
  std::vector<std::string> keys;
  if (input.has_names()) {
    table.read_text(columns[0], "--counts",
                    [&](std::string_view name) { keys.emplace_back(name); });
  } else {
    for (const int64_t key : table.column<int64_t>(columns[0], "--counts"))
      keys.push_back(std::to_string(key));
  }
  const auto counts = table.column<int32_t>(columns[1], "--counts");

  std::map<std::string, int> count_of;
  for (size_t row = 0; row < keys.size(); ++row) {
    if (counts[row] < 0) {
      throw InputError(fmt::format("{}: the count {} is negative.", table.place(row), counts[row]));
    }
    if (!count_of.emplace(keys[row], counts[row]).second) {
      throw InputError(fmt::format("{}: the key {} has a count already. Give each key one row.",
                                   table.place(row), shown_name(keys[row])));
    }
  }
  Counts numbered;
  for (size_t number = 0; number < input.key_of_number.size(); ++number) {
    const auto found =
        count_of.find(input.has_names() ? input.name_of_number[number]
                                        : std::to_string(input.key_of_number[number]));
    if (found != count_of.end()) numbered.add_row(number, found->second);
  }
  return numbered;
}
