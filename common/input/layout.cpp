#include "input/layout.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"

namespace course::input {
namespace {

// Files that are often taken for tables, known by their first bytes.
void refuse_other_formats(const InputFile& file, std::string_view head) {
  const auto refuse = [&](const std::string& what, const std::string& cure) {
    throw InputError(file.place(1) + ": this is " + what + ". " + cure);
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

// Passes a byte-order mark, and obeys the "sep=;" line that some programs write for Excel.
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

// "12kg" above the only column of numbers is as likely a slip as a name.
bool has_spoilt_number(const Sample& sample, const SampleRow& row) {
  const auto& numeric = sample.numeric;
  if (std::count(numeric.begin(), numeric.end(), true) != 1 || !sample.fits(row)) return false;
  const size_t column = std::find(numeric.begin(), numeric.end(), true) - numeric.begin();
  const std::string_view cell = trim(row.cells[column], "+-.$");
  return row.spellings[column] == Spelling::text && !cell.empty() && is_digit(cell[0]);
}

// Of the rows above the data that could be the header, the first after the last gap: those below
// it are then read as data, so a broken first row is reported and not taken for the header.
std::optional<size_t> full_header(const Sample& sample) {
  std::optional<size_t> header;
  bool may_replace = true;
  for (size_t index = 0, end = sample.first_plain_data(); index < end; ++index) {
    const SampleRow& row = sample.rows[index];
    may_replace = may_replace || (row.after_gap && sample.has_numbers());
    if (!may_replace || !sample.could_be_header(row)) continue;
    if (header && has_spoilt_number(sample, row)) break;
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
    if (sample.delimiter == ' ') return !sample.fits(row) && sample.tally(row).texts > 0;
    return row.filled_cells() == 1 && sample.width > 1 && (!sample.fits(row) || sample.numeric[0]);
  };
  size_t index = 0;
  while (index + 1 < sample.rows.size() && is_title(sample.rows[index])) ++index;
  return index;
}

// An unnamed index beside columns named 0, 1, 2 and so on.
bool is_pandas_default(const Sample& sample, size_t top) {
  const std::vector<std::string>& cells = sample.rows[top].cells;
  for (size_t column = 1; column < cells.size(); ++column) {
    if (cells[column] != std::to_string(column - 1)) return false;
  }
  return cells.size() > 1 && cells[0].empty() && top + 1 < sample.rows.size() &&
         sample.rows[top + 1].cells[0] == "0";
}

// Whether a row of numbers reads like column names: successive years, or the 0 1 2 of pandas.
bool counts_columns(const Sample& sample, size_t top) {
  if (top + 1 == sample.rows.size()) return false;
  const SampleRow& row = sample.rows[top];
  const SampleRow& below = sample.rows[top + 1];
  const size_t first = is_number(row.spellings[0]) ? 0 : 1;
  if (!sample.fits(row) || !sample.fits(below) || first >= sample.width) return false;

  const auto value = [](const std::string& cell) { return std::strtod(cell.c_str(), nullptr); };
  const auto is_year = [&](const std::string& cell) {
    return value(cell) >= 1900 && value(cell) <= 2100;
  };
  bool fractions_below = false;
  for (size_t column = first; column < sample.width; ++column) {
    if (row.spellings[column] != Spelling::whole) return false;
    if (value(row.cells[column]) != value(row.cells[first]) + (column - first)) return false;
    fractions_below = fractions_below || below.spellings[column] > Spelling::whole;
  }
  const size_t count = sample.width - first;
  if (is_year(row.cells[first])) return count >= 2 && !is_year(below.cells[first]);
  return row.cells[first] == "0" && count >= 3 && fractions_below;
}

bool decide_header(TableSource& source, const Sample& sample, size_t top) {
  const SampleRow& row = sample.rows[top];
  const std::string where = source.file.place(row.start.line);
  const Tally found = sample.tally(row);
  if ((omits_row_names(sample, row) && found.numbers == 0) || is_pandas_default(sample, top))
    return true;

  if ((found.texts > 0 && found.numbers > 0) || has_spoilt_number(sample, row) ||
      counts_columns(sample, top)) {
    throw InputError(where + ": " + excerpt(row.text) +
                     " may be the header or a row of data. Pass --header or --no-header.");
  }
  // Little tells a header from data above text, or above a single column if it is no plain word.
  const auto is_unusual = [](unsigned char c) { return is_digit(c) || c > 127; };
  const bool on_thin_evidence =
      !sample.has_numbers() ||
      (sample.width == 1 && std::any_of(row.text.begin(), row.text.end(), is_unusual));
  if (found.texts > 0 && on_thin_evidence && sample.rows.size() > top + 1) {
    source.note(where,
                excerpt(row.text) + " is taken as the header. If it is data, pass --no-header.");
  }
  return found.texts > 0;
}

std::string column_name_in(std::string_view cell) {
  std::string name(cell);
  for (size_t at = 0; (at = name.find("\"\"", at)) != std::string::npos; ++at) name.erase(at, 1);
  return name;
}

void read_header(InputFile& file, const Sample& sample, size_t top, Layout& layout) {
  const SampleRow& header = sample.rows[top];
  if (omits_row_names(sample, header)) layout.names.emplace_back();
  for (const std::string& cell : header.cells) layout.names.push_back(column_name_in(cell));
  if (layout.names.size() < sample.width) {
    throw InputError(file.place(header.start.line) + ": the header has " +
                     sys::counted(layout.names.size(), "name") + " but the rows have " +
                     sys::counted(sample.width, "cell") +
                     ". Name every column, or put \"# \" before a title.");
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

Layout find_layout(TableSource& source, const TableFormat& format) {
  TableFormat known = format;
  const Position start = skip_preamble(source.file, known);
  const Sample sample = choose_delimiter(source, start, known);
  Layout layout{.delimiter = sample.delimiter, .body = start, .names = {}};
  if (sample.rows.empty()) return layout;

  const std::optional<size_t> header = full_header(sample);
  const size_t top = header ? *header : first_table_row(sample);
  if (top > 0) {
    source.note(
        source.file.place(sample.rows[0].start.line),
        "skipped " + sys::counted(top, "line") + " of title: " + excerpt(sample.rows[0].text));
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
