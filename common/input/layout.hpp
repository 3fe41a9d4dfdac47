// Where a text table's parts are, worked out from its first rows.
#pragma once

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

// Skips a byte-order mark, and obeys the "sep=;" line that some programs write for Excel.
// Refuses what is not text.
Position skip_preamble(InputFile& file, TableFormat& format);

// The first rows, split with the delimiter that fits them best.
Sample choose_delimiter(TableSource& source, Position start, const TableFormat& format);

Layout find_layout(TableSource& source, TableFormat format);

}  // namespace course::input
