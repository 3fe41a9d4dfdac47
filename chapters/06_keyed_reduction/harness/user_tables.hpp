// The user's tables, in the form that the steps take.
#pragma once

#include <cstdint>

#include "input/table.hpp"
#include "problems.hpp"

// Rows whose keys are renumbered 0, 1, 2, ... in ascending order, so that a file's keys may be
// negative, far apart, wider than an int, or names.
struct NumberedRows {
  Rows rows;
  std::vector<int64_t> key_of_number;
  std::vector<std::string> name_of_number;  // empty unless the keys are names

  bool has_names() const { return !name_of_number.empty(); }
};

NumberedRows number_keys(const std::vector<int64_t>& keys, std::vector<double> values);

// The keys are names if any of them is a word, and otherwise integers.
NumberedRows read_rows(const course::Table& table, const std::string& key_column,
                       const std::string& value_column);

// A name as a JSON string, and for a terminal: as it is, unless it has a control character.
std::string json_name(const std::string& name);
std::string shown_name(const std::string& name);

// The keys are below `key_count`. Rows with the same key keep their order.
Rows sorted_by_key(const Rows& rows, size_t key_count);

// A table of keys and their counts, sorted and numbered like the rows. Keys that no row has are
// left out, since they cannot change the result.
Counts read_counts(const course::Table& table, const NumberedRows& input);
