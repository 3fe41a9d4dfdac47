// CSV and its relatives. Opening makes one pass to count and check the rows; each request another.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "input/census.hpp"
#include "input/layout.hpp"
#include "input/table_source.hpp"

namespace course::input {
namespace {

bool is_name_for_row_numbers(std::string_view name) {
  return is_any_of(trim(name, " ._#:"),
                   {"", "id", "index", "idx", "i", "row", "no", "nr", "unnamed: 0"});
}

class TextTable final : public TableSource {
 public:
  TextTable(InputFile opened, const TableLimit& limit, const TableFormat& format,
            std::ostream& notes)
      : TableSource(std::move(opened), notes),
        layout_(find_layout(*this, format)),
        decimal_(format.decimal) {
    const Position last_row = survey(limit, SIZE_MAX);
    if (rows < 2 || !is_labelled_total(last_row)) return;
    if (last_row_adds_up()) {
      note(file.place(last_row.line), "left out the row of totals.");
      survey(limit, rows - 1);
    } else {
      note(file.place(last_row.line),
           "this row is read as data. If it sums up the others, delete it.");
    }
  }

  void read_numbers(std::span<const size_t> chosen, const NumberVisitor& visit) override {
    std::string storage;
    for_each_row(rows, [&](size_t row, const Record& record) {
      for (size_t slot = 0; slot < chosen.size(); ++slot) {
        const std::string_view cell = record.cells[chosen[slot]];
        const MarkRule& rule = marks_[chosen[slot]];
        const auto plain = plain_number(cell, rule.mark, storage);
        if (!plain || (rule.refused && spelling_of(cell) == rule.refused))
          refuse_cell(record, chosen[slot]);
        visit(row, slot, *plain);
      }
    });
  }

  void read_text(size_t column, const TextVisitor& visit) override {
    for_each_row(rows, [&](size_t, const Record& record) { visit(record.cells[column]); });
  }

  // Only the rows move. Whatever lies between them, line ends included, stays where it is.
  void write_rows(std::span<const uint32_t> order, OutputFile& output) override {
    struct Extent {
      size_t begin, end;
    };
    std::vector<Extent> extents;
    extents.reserve(rows);
    for_each_row(rows, [&](size_t, const Record& record) {
      extents.push_back({record.start.offset, record.start.offset + record.text.size()});
    });
    const std::string whole_file = file.read(0, file.size());
    if (rows > 0 && whole_file.size() < extents.back().end) fail_changed();

    const std::string_view bytes = whole_file;
    size_t passed = 0;
    for (size_t row = 0; row < rows; ++row) {
      const Extent moved = extents[order[row]];
      output.write(bytes.substr(passed, extents[row].begin - passed));
      output.write(bytes.substr(moved.begin, moved.end - moved.begin));
      passed = extents[row].end;
    }
    output.write(bytes.substr(passed));
  }

  std::string place(size_t row) override {
    size_t line = layout_.body.line;
    for_each_row(std::min(row + 1, rows),
                 [&](size_t, const Record& record) { line = record.start.line; });
    return file.place(line);
  }

 private:
  // Learns about the first `wanted` rows, and returns where the last of them starts.
  Position survey(const TableLimit& limit, size_t wanted) {
    std::vector<Census> census(layout_.width);
    RecordReader reader(file, layout_.delimiter, layout_.body);
    size_t first_skipped_line = 0;
    bool skipped_among_rows = false;
    Position last_row;
    rows = 0;
    for (const Record* record = reader.next(); record && rows < wanted; record = reader.next()) {
      if (!record->is_row()) {
        if (rows > 0 && first_skipped_line == 0) first_skipped_line = record->start.line;
        continue;
      }
      if (rows == most_rows(limit))
        throw over_limit(file.place(record->start.line), rows, "row", limit);
      check_width(*record);
      for (size_t column = 0; column < layout_.width; ++column)
        census[column].add(rows, record->cells[column]);
      skipped_among_rows = first_skipped_line > 0;
      last_row = record->start;
      ++rows;
    }
    if (skipped_among_rows && wanted == SIZE_MAX) {
      note(file.place(first_skipped_line), "blank rows and comments, like this one, are skipped.");
    }
    describe_columns(census);
    return last_row;
  }

  void describe_columns(const std::vector<Census>& census) {
    columns.clear();
    for (size_t column = 0; column < layout_.width; ++column) {
      const std::string& name = layout_.names[column];
      const bool named_so = (layout_.has_header || !name.empty()) && is_name_for_row_numbers(name);
      columns.push_back(
          {name, census[column].mostly_numbers(), named_so && census[column].counts_rows()});
    }
    marks_ = decimal_ ? std::vector<MarkRule>(layout_.width, {*decimal_, std::nullopt})
                      : choose_marks(census, layout_.delimiter);
  }

  bool is_labelled_total(Position row) {
    RecordReader reader(file, layout_.delimiter, row);
    const Record* record = reader.next();
    if (!record) fail_changed();
    for (const std::string_view cell : record->cells) {
      if (!cell.empty())
        return is_any_of(trim(cell, " :"), {"total", "totals", "grand total", "sum"});
    }
    return false;
  }

  // Whether, in some column, the last row holds the sum of the others, but for rounding.
  bool last_row_adds_up() {
    constexpr double tolerance = 1e-3;
    std::vector<double> sums(layout_.width);
    std::string storage;
    bool adds_up = false;
    for_each_row(rows, [&](size_t row, const Record& record) {
      for (size_t column = 0; column < layout_.width; ++column) {
        const auto plain = plain_number(record.cells[column], marks_[column].mark, storage);
        double value = 0;
        if (!plain || convert(*plain, value) == Fit::overflows) continue;
        if (row + 1 == rows)
          adds_up |= std::abs(sums[column] - value) < tolerance * std::abs(value);
        sums[column] += value;
      }
    });
    return adds_up;
  }

  template <class Visitor>
  void for_each_row(size_t count, const Visitor& visit) {
    RecordReader reader(file, layout_.delimiter, layout_.body);
    for (size_t row = 0; row < count;) {
      const Record* record = reader.next();
      if (!record) fail_changed();
      if (!record->is_row()) continue;
      check_width(*record);
      visit(row++, *record);
    }
  }

  void check_width(const Record& record) const {
    if (record.cells.size() >= layout_.width && record.used_cells <= layout_.width) return;
    const std::string cure = record.cells.size() < layout_.width
                                 ? "Complete the row or delete it"
                                 : "Put quotes around a cell that holds the delimiter";
    throw InputError(file.place(record.start.line) + ": " + excerpt(record.text) + " has " +
                     sys::counted(record.cells.size(), "cell") + " but the table has " +
                     sys::counted(layout_.width, "column") + ". " + cure +
                     ", or pass --delimiter.");
  }

  [[noreturn]] void refuse_cell(const Record& record, size_t column) const {
    const std::string_view cell = record.cells[column];
    const std::string where = file.place(record.start.line) + ": column " + label(column);
    const std::string holds = where + " holds " + excerpt(cell);
    const std::string fill = ". Fill it in, write nan, or delete the row.";
    const Spelling spelling = spelling_of(cell);
    if (cell.empty()) throw InputError(where + " has an empty cell" + fill);
    if (spelling == Spelling::missing) throw InputError(holds + ", a missing value" + fill);
    if (spelling == Spelling::text && record.start.offset == layout_.body.offset) {
      throw InputError(holds +
                       ", which is not a number. Correct it; or, if the table has a title or a row "
                       "of units, start that line with \"# \".");
    }
    if (spelling == Spelling::text) {
      throw InputError(holds +
                       ", which is not a number. Write digits only, with no unit, delete the row, "
                       "or choose another column.");
    }
    if (spelling == marks_[column].refused) {
      throw InputError(holds +
                       ", whose mark may separate decimals or thousands. Say which is the decimal "
                       "mark: --decimal point or --decimal comma.");
    }
    throw InputError(holds + ", but its decimal mark is the " +
                     (marks_[column].mark == '.' ? "point" : "comma") +
                     ". Use one mark throughout the column, or pass --decimal.");
  }

  Layout layout_;
  std::optional<char> decimal_;
  std::vector<MarkRule> marks_;
};

}  // namespace

std::unique_ptr<TableSource> open_text(InputFile file, const TableLimit& limit,
                                       const TableFormat& format, std::ostream& notes) {
  return std::make_unique<TextTable>(std::move(file), limit, format, notes);
}

}  // namespace course::input
