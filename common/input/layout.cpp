#include "input/layout.hpp"

#include <cstdlib>

namespace course::input {
namespace {

// Files that are often taken for tables, known by their first bytes.
void refuse_other_formats(const InputFile& file, std::string_view head) {
  const auto refuse = [&](const char* what, const char* fix) {
    refuse_input(file.place(1), "this is {}. {}", what, fix);
  };
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
    refuse("UTF-16 text", "Save it as \"CSV UTF-8\", or convert it: iconv -f UTF-16 -t UTF-8");
  }
  if (head.starts_with("PK\3\4")) {
    refuse("a workbook or a zip archive", "Save the sheet as CSV, or the array with numpy.save.");
  }
  if (head.starts_with("\x1F\x8B")) refuse("compressed", "Unpack it, or pipe it in from zcat.");
  if (head.substr(0, head.find_first_of("\r\n")).find('\0') != std::string_view::npos) {
    refuse("not UTF-8 text", "Save it as \"CSV UTF-8\", or as a NumPy .npy file.");
  }
  if (head.starts_with('{') ||
      (head.starts_with('[') && head.find_first_of("[{-0123456789 \r\n", 1) == 1)) {
    refuse("JSON or a list in brackets", "Write one row a line, without brackets.");
  }
}

// "12kg" above the only column of numbers may be a name, or a value typed with its unit.
bool has_mistyped_number(const Sample& sample, const SampleRow& row) {
  const auto& numeric = sample.numeric;
  if (std::count(numeric.begin(), numeric.end(), true) != 1 || !sample.fits(row)) return false;
  const size_t column = std::find(numeric.begin(), numeric.end(), true) - numeric.begin();
  const std::string_view cell = trim(row.cells[column], "+-.$");
  return row.kinds[column] == CellKind::text && !cell.empty() && is_digit(cell[0]);
}

// The header is the first row of names after the last blank line above the data. Later rows are
// read as data, so that a broken first row of data is reported and not taken for the header.
std::optional<size_t> full_header(const Sample& sample) {
  std::optional<size_t> header;
  bool may_replace = true;
  for (size_t index = 0, end = sample.first_plain_data(); index < end; ++index) {
    const SampleRow& row = sample.rows[index];
    may_replace = may_replace || (row.after_gap && sample.has_numbers());
    if (!may_replace || !sample.could_be_header(row)) continue;
    if (header && has_mistyped_number(sample, row)) break;
    header = index;
    // Without a delimiter to count, a title has the header's shape.
    const bool could_be_title = sample.delimiter == ' ' ||
                                (sample.width == 1 && !row.is_one_word()) ||
                                sample.opens_with_sentence(row);
    may_replace = sample.has_numbers() && could_be_title;
  }
  return header;
}

// R names every column but the first, which holds the rows' names.
bool omits_row_names(const Sample& sample, const SampleRow& row) {
  return row.text.starts_with('"') && row.cells.size() > 1 && row.cells.size() + 1 == sample.cells;
}

// The first row that is more than a title.
size_t first_table_row(const Sample& sample) {
  const auto is_title = [&](const SampleRow& row) {
    if (!row.starts_with_text() || omits_row_names(sample, row)) return false;
    if (row.text.find_first_not_of("0123456789+-eE.,;| \t") == std::string::npos) return false;
    if (sample.delimiter == ' ') return !sample.fits(row) && sample.count_cells(row).texts > 0;
    return row.filled_cells() == 1 && sample.width > 1 && (!sample.fits(row) || sample.numeric[0]);
  };
  size_t index = 0;
  while (index + 1 < sample.rows.size() && is_title(sample.rows[index])) ++index;
  return index;
}

// Whether the row holds successive years, and the row below it does not.
bool is_row_of_years(const Sample& sample, size_t top) {
  const SampleRow& row = sample.rows[top];
  const size_t first = is_number(row.kinds[0]) ? 0 : 1;
  if (top + 1 == sample.rows.size() || first + 2 > sample.width) return false;
  if (!sample.fits(row) || !sample.fits(sample.rows[top + 1])) return false;

  const auto value = [](const std::string& cell) { return std::strtod(cell.c_str(), nullptr); };
  const auto is_year = [](double number) { return number >= 1900 && number <= 2100; };
  for (size_t column = first; column < sample.width; ++column) {
    if (row.kinds[column] != CellKind::whole) return false;
    if (value(row.cells[column]) != value(row.cells[first]) + (column - first)) return false;
  }
  return is_year(value(row.cells[first])) && !is_year(value(sample.rows[top + 1].cells[first]));
}

enum class Numbering { none, possible, likely };

// pandas names unnamed columns 0, 1, 2 and so on, also beside named ones. Such a row is likely a
// header if a column has no other integer, since pandas writes every float with a decimal point.
Numbering column_numbering(const Sample& sample, size_t top) {
  const SampleRow& row = sample.rows[top];
  const auto below = std::span(sample.rows).subspan(top + 1);
  if (below.empty() || !sample.fits(row)) return Numbering::none;
  size_t integers = 0;
  size_t unlike_below = 0;
  bool from_zero = true;
  for (size_t column = 0; column < sample.width; ++column) {
    if (!is_number(row.kinds[column])) continue;
    if (!is_integer(row.cells[column])) return Numbering::none;
    from_zero &= row.cells[column] == std::to_string(integers++);
    unlike_below += std::ranges::none_of(below, [&](const SampleRow& other) {
      return column < other.cells.size() && is_integer(other.cells[column]);
    });
  }
  if (integers == 0) return Numbering::none;
  if (from_zero) return unlike_below > 0 ? Numbering::likely : Numbering::possible;
  // Some of the numbered columns may have been dropped or moved.
  return unlike_below == integers && below.size() >= 3 ? Numbering::possible : Numbering::none;
}

bool decide_header(TableSource& source, const Sample& sample, size_t top) {
  const SampleRow& row = sample.rows[top];
  const std::string where = source.file.place(row.start.line);
  const CellCounts found = sample.count_cells(row);
  if (omits_row_names(sample, row) && found.numbers == 0) return true;

  const Numbering numbering = column_numbering(sample, top);
  const auto note_choice = [&](bool is_header) {
    source.note(
        where,
        "{} may be the header or data, and is read as {}. Say which with --header or --no-header.",
        excerpt(row.text), is_header ? "the header" : "data");
    return is_header;
  };
  // pandas leaves the name of its index column blank. By default the index starts at 0.
  if (numbering != Numbering::none && row.cells[0].empty()) {
    return sample.rows[top + 1].cells[0] == "0" || note_choice(true);
  }
  if ((found.texts > 0 && found.numbers > 0) || has_mistyped_number(sample, row) ||
      is_row_of_years(sample, top) || numbering == Numbering::likely) {
    refuse_input(where, "{} may be the header or a row of data. Pass --header or --no-header.",
                 excerpt(row.text));
  }
  // A header is hard to tell from data in a table of text, or if its only name is no plain word.
  const auto is_unusual = [](unsigned char c) { return is_digit(c) || c > 127; };
  const bool is_unclear =
      !sample.has_numbers() || (sample.width == 1 && std::ranges::any_of(row.text, is_unusual));
  if (found.texts > 0) return !is_unclear || sample.rows.size() == top + 1 || note_choice(true);
  return numbering == Numbering::possible && note_choice(false);
}

void read_header(InputFile& file, const Sample& sample, size_t top, Layout& layout) {
  const SampleRow& header = sample.rows[top];
  layout.names = header.cells;
  if (omits_row_names(sample, header)) layout.names.emplace(layout.names.begin());
  for (std::string& name : layout.names) sys::replace_all(name, "\"\"", "\"");
  if (layout.names.size() < sample.width) {
    refuse_input(file.place(header.start.line),
                 "the header has {} but the rows have {} cells. Name every column, or put \"# \" "
                 "before a title.",
                 sys::counted(layout.names.size(), "name"), sample.width);
  }
  layout.width = std::max(sample.width, header.used_cells);
  layout.has_header = true;

  RecordReader reader(file, sample.delimiter, header.start);
  reader.next();
  layout.body = reader.position();
}

// numpy.savetxt writes the header as a comment.
std::vector<std::string> names_in_comment(InputFile& file, const Sample& sample) {
  if (!sample.comment_above) return {};
  const Sample comment(file, sample.delimiter,
                       {sample.comment_above->offset + 1, sample.comment_above->line});
  if (comment.rows.empty() || comment.rows[0].start.line != sample.comment_above->line) return {};
  const SampleRow& row = comment.rows[0];
  return sample.could_be_header(row) ? row.cells : std::vector<std::string>{};
}

}  // namespace

Position skip_preamble(InputFile& file, TableFormat& format) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const std::string head = file.read(0, 64);
  Position start{head.starts_with(byte_order_mark) ? byte_order_mark.size() : 0, 1};
  const std::string_view text = std::string_view(head).substr(start.offset);
  refuse_other_formats(file, text);
  if (text.starts_with("sep=") && text.find_first_of("\r\n") == 5) {
    if (!format.delimiter) format.delimiter = text[4];
    start = {start.offset + (text.substr(5, 2) == "\r\n" ? 7 : 6), 2};
  }
  return start;
}

Layout find_layout(TableSource& source, TableFormat format) {
  const Position start = skip_preamble(source.file, format);
  const Sample sample = choose_delimiter(source, start, format);
  if (sample.error) throw RowError(*sample.error);
  Layout layout{.delimiter = sample.delimiter, .body = start, .names = {}};
  if (sample.rows.empty()) return layout;

  const std::optional<size_t> header = full_header(sample);
  const size_t top = header ? *header : first_table_row(sample);
  if (top > 0) {
    source.note(source.file.place(sample.rows[0].start.line), "skipped {} of title: {}",
                sys::counted(top, "line"), excerpt(sample.rows[0].text));
  }
  if (format.header ? *format.header : decide_header(source, sample, top)) {
    read_header(source.file, sample, top, layout);
  } else {
    layout.body = sample.rows[top].start;
    layout.width = sample.width;
    layout.names = names_in_comment(source.file, sample);
  }
  layout.names.resize(layout.width);
  return layout;
}

}  // namespace course::input
