// What Table needs from a file format.
#pragma once

#include "input/input_file.hpp"
#include "input/number.hpp"
#include "input/output_file.hpp"
#include "input/table.hpp"
#include "input/text.hpp"

namespace course::input {

struct Column {
  std::string name;       // empty if the header gives none
  bool numeric = false;   // mostly numbers, so that a stray word is reported as an error
  bool is_index = false;  // it only labels the rows: see TextTable::describe_columns
  bool has_words = false;
  bool has_numbers = true;
};

class TableSource {
 public:
  using NumberVisitor = std::function<void(size_t row, size_t slot, const Number&)>;

  TableSource(InputFile opened, std::ostream& notes) : file(std::move(opened)), notes_(notes) {}
  virtual ~TableSource() = default;

  // Visits each cell of column chosen[slot], for every slot; each column from the top down.
  virtual void read_numbers(std::span<const size_t> chosen, const NumberVisitor& visit) = 0;
  // For columns that are not numeric, which only some formats have.
  virtual void read_text(size_t /*column*/, const TextVisitor& /*visit*/) {}
  virtual void write_rows(std::span<const uint32_t> order, OutputFile& output) = 0;
  // The shape and the format of a matrix of these columns, without its values.
  virtual FloatMatrix describe_matrix(std::span<const size_t> chosen) const = 0;
  virtual std::string place(size_t row) = 0;

  // A column in a message: "price" in quotes, or 3.
  std::string label(size_t column) const {
    const std::string& name = columns[column].name;
    return name.empty() ? std::to_string(column + 1) : excerpt(name);
  }

  template <class... Values>
  void note(const std::string& where, fmt::format_string<Values...> remark,
            Values&&... values) const {
    notes_ << where << ": note: " << fmt::format(remark, std::forward<Values>(values)...) << '\n';
  }

  InputFile file;
  size_t rows = 0;
  std::vector<Column> columns;

 protected:
  [[noreturn]] void fail_changed() const {
    refuse_input(file.name(), "the file changed while it was read. Try again.");
  }

 private:
  std::ostream& notes_;
};

// Reading a column takes one cell from every row, so the limit on cells limits the rows too.
inline size_t most_rows(const TableLimit& limit) { return std::min(limit.rows, limit.cells); }

[[noreturn]] inline void refuse_size(const std::string& where, size_t most, const char* noun,
                                     const std::string& reason) {
  refuse_input(where, "the table has more than {}. {}", sys::counted(most, noun), reason);
}

std::unique_ptr<TableSource> open_npy(InputFile file, const TableLimit& limit, std::ostream& notes);
std::unique_ptr<TableSource> open_text(InputFile file, const TableLimit& limit,
                                       const TableFormat& format, std::ostream& notes);

SortKeys rank_numbers(TableSource& source, size_t column);
SortKeys rank_text(TableSource& source, size_t column);

}  // namespace course::input
