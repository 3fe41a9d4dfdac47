#include "user_tables.hpp"

#include <map>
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
  return {{std::move(numbers), std::move(values)}, std::move(distinct)};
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

Counts read_counts(const Table& table, const std::vector<int64_t>& key_of_number) {
  if (table.row_count() == 0) return {};
  std::vector<std::string> columns = {"1", "2"};
  if (table.column_count() != columns.size()) columns = table.numeric_columns();
  if (columns.size() != 2) {
    throw InputError(table.place(0) + ": --counts needs two columns: a key, then its count.");
  }
  const auto keys = table.column<int64_t>(columns[0], "--counts");
  const auto counts = table.column<int32_t>(columns[1], "--counts");

  std::map<int64_t, int> count_of;
  for (size_t row = 0; row < keys.size(); ++row) {
    if (counts[row] < 0) {
      throw InputError(fmt::format("{}: the count {} is negative.", table.place(row), counts[row]));
    }
    if (!count_of.emplace(keys[row], counts[row]).second) {
      throw InputError(fmt::format("{}: the key {} has a count already. Give each key one row.",
                                   table.place(row), keys[row]));
    }
  }
  Counts numbered;
  for (size_t number = 0; number < key_of_number.size(); ++number) {
    const auto found = count_of.find(key_of_number[number]);
    if (found != count_of.end()) numbered.add_row(number, found->second);
  }
  return numbered;
}
