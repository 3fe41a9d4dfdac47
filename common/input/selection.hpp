// Which columns the user means.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "input/table_source.hpp"

namespace course::input {

// By header name, by number from 1, or, for an empty selector, the only numeric column.
size_t select_column(const TableSource& source, const std::string& selector,
                     const std::string& option);

// The numeric columns, less the unnamed row numbers that pandas and R write.
std::vector<size_t> data_columns(const TableSource& source);

// For a message: "id", "price", 4
std::string list_columns(const TableSource& source, const std::vector<size_t>& columns);

}  // namespace course::input
