// What Table needs from a file format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "input/input_file.hpp"
#include "input/number.hpp"
#include "input/output_file.hpp"
#include "input/table.hpp"
#include "input/text.hpp"

namespace course::input {

struct Column {
  std::string name;           // empty if the header gives none
  bool numeric = false;       // mostly numbers, so a stray word is an error and hides no column
  bool numbers_rows = false;  // 0 1 2 ... or 1 2 3 ..., under a name such as "id" or a blank one
};

class TableSource {
 public:
  using NumberVisitor = std::function<void(size_t row, size_t slot, const Number&)>;
  using TextVisitor = std::function<void(std::string_view)>;

  TableSource(InputFile opened, std::ostream& notes) : file(std::move(opened)), notes_(notes) {}
  virtual ~TableSource() = default;

  // Visits each cell of column chosen[slot], for every slot; each column from the top down.
  virtual void read_numbers(std::span<const size_t> chosen, const NumberVisitor& visit) = 0;
  // For columns that are not numeric, which only some formats have.
  virtual void read_text(size_t /*column*/, const TextVisitor& /*visit*/) {}
  virtual void write_rows(std::span<const uint32_t> order, OutputFile& output) = 0;
  virtual std::string place(size_t row) = 0;

  // A column in a message: "price" in quotes, or 3.
  std::string label(size_t column) const {
    const std::string& name = columns[column].name;
    return name.empty() ? std::to_string(column + 1) : excerpt(name);
  }

  void note(const std::string& where, const std::string& remark) const {
    notes_ << where << ": note: " << remark << '\n';
  }

  InputFile file;
  size_t rows = 0;
  std::vector<Column> columns;

 protected:
  [[noreturn]] void fail_changed() const {
    throw InputError(file.name() + ": the file changed while it was read. Try again.");
  }

 private:
  std::ostream& notes_;
};

inline InputError over_limit(const std::string& where, size_t most, const std::string& noun,
                             const TableLimit& limit) {
  return InputError(where + ": the table has more than " + sys::counted(most, noun) + ". " +
                    limit.reason);
}

// A request takes at least one cell from every row.
inline size_t most_rows(const TableLimit& limit) {
  return limit.rows < limit.cells ? limit.rows : limit.cells;
}

std::unique_ptr<TableSource> open_npy(InputFile file, const TableLimit& limit, std::ostream& notes);
std::unique_ptr<TableSource> open_text(InputFile file, const TableLimit& limit,
                                       const TableFormat& format, std::ostream& notes);

SortKeys rank_numbers(TableSource& source, size_t column);
SortKeys rank_text(TableSource& source, size_t column);

}  // namespace course::input
