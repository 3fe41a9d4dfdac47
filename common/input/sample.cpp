#include "input/sample.hpp"

namespace course::input {

Sample::Sample(InputFile& file, char cut_at, Position start) : delimiter(cut_at) {
  try {
    read_rows(file, start);
  } catch (const RowError& found) {
    error = found;  // the delimiter may be the wrong one, so the caller decides
  }
  measure_width();
  find_numeric_columns();
}

void Sample::read_rows(InputFile& file, Position start) {
  constexpr size_t enough_rows = 200;
  constexpr size_t enough_bytes = size_t{1} << 20;
  constexpr size_t fewest_rows = 4;  // however long they are: a title, a header and two of data

  RecordReader reader(file, delimiter, start);
  size_t bytes = 0;
  bool after_gap = false;
  while (rows.size() < enough_rows && (bytes < enough_bytes || rows.size() < fewest_rows)) {
    const Record* record = reader.next();
    if (!record) return;
    if (record->is_comment() && rows.empty()) comment_above = record->start;
    if (record->is_row()) {
      SampleRow& row = rows.emplace_back();
      row.start = record->start;
      row.text = record->text;
      row.used_cells = record->used_cells;
      row.after_gap = after_gap;
      for (const std::string_view cell : record->cells) {
        row.cells.emplace_back(cell);
        row.kinds.push_back(kind_of(cell));
      }
      bytes += row.text.size();
    }
    after_gap = !record->is_row();
  }
}

void Sample::measure_width() {
  // Rows with a number count for more than all others, so that a long title cannot set the width.
  size_t most_votes = 0;
  std::vector<size_t> votes;
  for (const SampleRow& row : rows) {
    const bool has_number = std::any_of(row.kinds.begin(), row.kinds.end(), is_number);
    const size_t count = row.cells.size();
    votes.resize(std::max(votes.size(), count + 1));
    votes[count] += has_number ? rows.size() : 1;
    if (votes[count] >= most_votes) {
      most_votes = votes[count];
      cells = count;
    }
  }
  for (const SampleRow& row : rows) {
    if (row.cells.size() == cells) width = std::max({width, row.used_cells, size_t{1}});
  }
}

void Sample::find_numeric_columns() {
  numeric.resize(width);
  for (size_t column = 0; column < width; ++column) {
    // Counting starts at the column's first number, below any title and header.
    size_t numbers = 0;
    size_t texts_below = 0;
    size_t texts_above = 0;
    for (const SampleRow& row : rows) {
      if (row.cells.size() != cells) continue;
      if (is_number(row.kinds[column])) ++numbers;
      if (row.kinds[column] == CellKind::text) ++(numbers > 0 ? texts_below : texts_above);
    }
    constexpr size_t usual_lines_above = 3;
    numeric[column] =
        numbers > 0 && numbers >= texts_below && numbers + usual_lines_above > texts_above;
    if (numeric[column]) ++numeric_share;
  }
  if (width > 0) numeric_share /= width;
}

CellCounts Sample::count_cells(const SampleRow& row) const {
  CellCounts found;
  for (size_t column = 0; column < std::min(width, row.cells.size()); ++column) {
    if (!numeric[column] && has_numbers()) continue;
    if (is_finite_number(row.kinds[column])) ++found.numbers;
    if (row.kinds[column] == CellKind::text) ++found.texts;
    if (row.cells[column].empty() && column > 0) ++found.unnamed;
  }
  return found;
}

bool Sample::fits(const SampleRow& row) const {
  return row.cells.size() >= width && row.used_cells <= cells;
}

// "Sales, north" above rows that have no space after their commas.
bool Sample::opens_with_sentence(const SampleRow& row) const {
  const auto has_spaced_comma = [](const SampleRow& any) {
    return any.text.find(", ") != std::string::npos && any.text.find('"') == std::string::npos;
  };
  return delimiter == ',' && &row == rows.data() && has_spaced_comma(row) &&
         !has_spaced_comma(rows.back());
}

bool Sample::could_be_header(const SampleRow& row) const {
  const CellCounts found = count_cells(row);
  return fits(row) && found.texts > 0 && found.numbers == 0 && found.unnamed == 0;
}

// False for "Results of run 7" or "Samples,120", which have a number but may be a title.
bool Sample::is_plainly_data(const SampleRow& row) const {
  const CellCounts found = count_cells(row);
  const bool label_and_value = row.used_cells <= 2 && width > 2;
  const bool could_be_title =
      row.starts_with_text() &&
      (!fits(row) || found.texts > 0 || label_and_value || opens_with_sentence(row));
  return found.numbers > 0 && !could_be_title;
}

size_t Sample::first_plain_data() const {
  const auto is_data = [&](const SampleRow& row) { return is_plainly_data(row); };
  return std::ranges::find_if(rows, is_data) - rows.begin();
}

}  // namespace course::input
