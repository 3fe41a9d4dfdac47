// Splits a text file into records and cells. A record is one line, unless a quoted cell spans more.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "input/input_file.hpp"

namespace course::input {

inline constexpr char no_delimiter = '\n';  // one cell a line
inline constexpr size_t max_record_bytes = size_t{16} << 20;
inline constexpr size_t max_columns = 1'000'000;
inline constexpr size_t max_skipped_bytes = size_t{32} << 20;  // in a pipe, which may never end

// A row that cannot be split into cells, though with another delimiter it perhaps can.
struct RowError : InputError {
  using InputError::InputError;
};

struct Position {
  size_t offset = 0;
  size_t line = 1;
};

// The views are valid until the next record is read.
struct Record {
  Position start;
  std::string_view text;                // without the line end
  std::vector<std::string_view> cells;  // without outer quotes and spaces; none in a comment
  size_t used_cells = 0;                // up to the last one that is not empty

  bool is_comment() const { return cells.empty(); }

  // Blank lines and rows of bare delimiters hold nothing, but a lone "" is an empty cell.
  bool is_row() const { return used_cells > 0 || (cells.size() == 1 && text == "\"\""); }
};

class RecordReader {
 public:
  RecordReader(InputFile& file, char delimiter, Position start);

  const Record* next();  // null at the end of the file
  Position position() const { return next_; }

 private:
  const char* scan_record(const char* at);
  const char* scan_cell(const char* at);
  const char* closing_quote(const char* opening);
  const char* skip_padding(const char* at) const;
  bool is_padding(char c) const { return c == ' ' || (c == '\t' && delimiter_ != '\t'); }
  bool ends_cell(char c) const { return cell_ends_[static_cast<unsigned char>(c)]; }
  void refill();
  [[noreturn]] void fail(size_t line, const std::string& problem) const;

  InputFile& file_;
  char delimiter_;
  std::array<bool, 256> cell_ends_{};
  Position next_;
  std::string buffer_;  // the bytes from buffer_offset_ on, then a '\n' that stops every scan
  size_t buffer_offset_ = 0;
  const char* end_ = nullptr;  // that '\n'
  bool holds_last_byte_ = false;
  size_t quoted_line_ends_ = 0;
  size_t skipped_bytes_ = 0;  // of blank lines and comments
  Record record_;
};

}  // namespace course::input
