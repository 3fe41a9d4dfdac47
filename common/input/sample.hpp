// The first rows of a text file, split with one delimiter. The layout is worked out from them.
#pragma once

#include <optional>

#include "input/cell_kind.hpp"
#include "input/records.hpp"

namespace course::input {

struct SampleRow {
  Position start;
  std::string text;
  std::vector<std::string> cells;
  std::vector<CellKind> kinds;
  size_t used_cells = 0;
  bool after_gap = false;  // a blank line or a comment comes before it

  bool starts_with_text() const { return kinds[0] == CellKind::text; }
  bool is_one_word() const { return cells.size() == 1 && cells[0].find(' ') == std::string::npos; }
  size_t filled_cells() const { return cells.size() - std::ranges::count(cells, ""); }
};

// What a row holds in the columns where the table has its numbers.
struct CellCounts {
  size_t numbers = 0;  // finite ones: "inf" could be a name
  size_t texts = 0;
  size_t unnamed = 0;  // empty cells, except in the first column
};

struct Sample {
  Sample(InputFile& file, char cut_at, Position start);

  CellCounts count_cells(const SampleRow& row) const;
  bool has_numbers() const { return numeric_share > 0; }
  bool fits(const SampleRow& row) const;
  bool opens_with_sentence(const SampleRow& row) const;
  bool could_be_header(const SampleRow& row) const;
  bool is_plainly_data(const SampleRow& row) const;
  size_t first_plain_data() const;  // rows.size() if there is none

  char delimiter;
  std::vector<SampleRow> rows;
  std::optional<Position> comment_above;  // the last comment before rows[0]
  size_t cells = 0;                       // how many cells most rows have
  size_t width = 0;           // the same, without columns at the right that are always empty
  std::vector<bool> numeric;  // for each of `width` columns
  double numeric_share = 0;
  std::optional<RowError> error;  // what ended the sample early

 private:
  void read_rows(InputFile& file, Position start);
  void measure_width();
  void find_numeric_columns();
};

}  // namespace course::input
