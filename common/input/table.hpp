// The one reader of the user's data: text tables and NumPy arrays. docs/input.md has the rules.
#pragma once

#include <cstdint>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/input_error.hpp"
#include "input/matrix_file.hpp"

namespace course {

// What the user said about a text table. Whatever is left empty is worked out from the file.
struct TableFormat {
  std::optional<char> delimiter;  // --delimiter; ' ' stands for any run of spaces and tabs
  std::optional<char> decimal;    // --decimal: '.' or ','
  std::optional<bool> header;     // --header, --no-header
};

// The values of --delimiter and --decimal. One that they do not take is an InputError.
char parse_delimiter(std::string_view text);
char parse_decimal_mark(std::string_view text);

// The most that the caller can take. Reading stops at the first row past it.
struct TableLimit {
  size_t rows = std::numeric_limits<size_t>::max();
  size_t cells = std::numeric_limits<size_t>::max();  // rows times the columns of one request
  std::string reason;  // whole sentences that end the refusal: whose limit it is, and what to do
};

template <class T>
struct Matrix {
  size_t rows = 0;
  size_t columns = 0;
  std::vector<T> values;           // row by row: values[row * columns + column]
  std::vector<std::string> names;  // each column's header name, or else its number from 1
};

struct SortKeys {
  std::vector<uint32_t> ranks;  // one per row, below `distinct`; equal cells share a rank
  uint32_t distinct = 0;
};

using TextVisitor = std::function<void(std::string_view cell)>;

namespace input {
class TableSource;
}

// A table of rows and columns. The cells stay in the file: each request reads it once and keeps
// only what was asked for. Every failure is an InputError.
//
// A selector is a header name or a column number from 1. An empty one means the only numeric
// column, not counting a column that just numbers the rows. `option` is the command-line option
// that the selector came from, for messages. T is float, double, int32_t, uint32_t or int64_t.
class Table {
 public:
  // The path "-" is standard input. Choices made on the user's behalf, such as skipping a title,
  // are reported on `notes`.
  Table(const std::string& path, const TableLimit& limit, const TableFormat& format = {},
        std::ostream& notes = std::cerr);
  Table(Table&&) noexcept;
  Table& operator=(Table&&) noexcept;
  ~Table();

  size_t row_count() const;  // data rows only; 0 for an empty file or a lone header
  size_t column_count() const;

  // The header name of a column counted from 0, or else its number from 1: a selector for it.
  std::string column_name(size_t column) const;

  // Selectors for the columns that hold numbers, except an unnamed index.
  std::vector<std::string> numeric_columns() const;

  template <class T>
  std::vector<T> column(const std::string& selector, const std::string& option = "--column") const;

  template <class T>
  Matrix<T> columns(const std::vector<std::string>& selectors,
                    const std::string& option = "--column") const;

  // All of numeric_columns(), with a note of the columns left out.
  template <class T>
  Matrix<T> matrix() const;

  // Every column but those that label the rows. Unlike matrix(), it keeps the shape of an empty
  // table, and refuses a column of gaps or of words among numbers.
  FloatMatrix whole_matrix() const;

  // Whether some cell of the column is neither a number nor a missing value.
  bool has_words(const std::string& selector, const std::string& option) const;

  // Visits the cells of a text table's column from the top down, without their quotes.
  void read_text(const std::string& selector, const std::string& option,
                 const TextVisitor& visit) const;

  // Ranks that order the rows exactly as the column's cells do, however many digits they have:
  // -inf, the numbers (-0 equal to 0), inf, then NaN. A text column is ordered by its bytes.
  SortKeys sort_keys(const std::string& selector, const std::string& option = "--key") const;

  // Writes the table with row order[i] in place i, and everything else as it was. `order` is a
  // permutation of the rows. The file appears whole or not at all, and may be the input itself.
  void write_rows(std::span<const uint32_t> order, const std::string& path) const;

  // "FILE:LINE" of a row counted from 0, for the caller's own messages about a value.
  std::string place(size_t row) const;

 private:
  template <class T>
  Matrix<T> read(const std::vector<size_t>& chosen) const;

  std::unique_ptr<input::TableSource> source_;
  TableLimit limit_;
};

}  // namespace course
