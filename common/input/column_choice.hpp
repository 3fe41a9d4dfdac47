// Which columns the user means.
#pragma once

#include "input/table_source.hpp"

namespace course::input {

// By header name, by number from 1, or, for an empty selector, the only numeric column.
size_t select_column(const TableSource& source, const std::string& selector,
                     const std::string& option);

// The numeric columns, except the unnamed index that pandas and R write.
std::vector<size_t> data_columns(const TableSource& source);

// data_columns(), with a note if the table has other columns too.
std::vector<size_t> select_all_columns(const TableSource& source);

// All but the labels: columns with words and no number, and an unnamed index. Notes those.
std::vector<size_t> select_matrix_columns(const TableSource& source);

}  // namespace course::input
