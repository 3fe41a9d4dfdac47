// Where a text table's parts are, worked out from its first rows.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "input/records.hpp"
#include "input/sample.hpp"
#include "input/table_source.hpp"

namespace course::input {

struct Layout {
  char delimiter = no_delimiter;
  Position body;  // where the rows of data begin
  size_t width = 0;
  bool has_header = false;
  std::vector<std::string> names;  // `width` of them, empty where a column has none
};

// The sample cut with the delimiter that makes the most sense of it.
Sample choose_delimiter(TableSource& source, Position start, const TableFormat& format);

Layout find_layout(TableSource& source, const TableFormat& format);

}  // namespace course::input
