// CSV and similar files. Opening reads the file once to check it; each request reads it again.
#include <cmath>

#include "input/column_summary.hpp"
#include "input/layout.hpp"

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
    const Position last_row = scan_rows(limit, SIZE_MAX);
    if (rows < 2 || !is_labelled_total(last_row)) return;
    if (last_row_adds_up()) {
      note(file.place(last_row.line), "left out the row of totals.");
      scan_rows(limit, rows - 1);
    } else {
      note(file.place(last_row.line), "this row is read as data. If it is a total, delete it.");
    }
  }

  void read_numbers(std::span<const size_t> chosen, const NumberVisitor& visit) override {
    std::string storage;
    for_each_row(rows, [&](size_t row, const Record& record) {
      for (size_t slot = 0; slot < chosen.size(); ++slot) {
        const std::string_view cell = record.cells[chosen[slot]];
        const DecimalRule& rule = decimal_rules_[chosen[slot]];
        const auto plain = plain_number(cell, rule.mark, storage);
        if (!plain || (rule.refused && kind_of(cell) == rule.refused))
          refuse_cell(record, chosen[slot]);
        visit(row, slot, *plain);
      }
    });
  }

  void read_text(size_t column, const TextVisitor& visit) override {
    for_each_row(rows, [&](size_t, const Record& record) {
      std::string cell(record.cells[column]);
      sys::replace_all(cell, "\"\"", "\"");
      visit(cell);
    });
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

  FloatMatrix describe_matrix(std::span<const size_t> chosen) const override {
    MatrixFormat format{.delimiter = layout_.delimiter, .header_is_comment = !layout_.has_header};
    for (const size_t column : chosen) {
      if (decimal_rules_[column].mark == ',') format.decimal = ',';
      format.header.push_back(columns[column].name);
    }
    if (std::ranges::all_of(format.header, &std::string::empty)) format.header.clear();
    return {.rows = rows, .columns = chosen.size(), .format = format};
  }

  std::string place(size_t row) override {
    size_t line = layout_.body.line;
    for_each_row(std::min(row + 1, rows),
                 [&](size_t, const Record& record) { line = record.start.line; });
    return file.place(line);
  }

 private:
  // Checks and summarises the first `wanted` rows, and returns where the last of them starts.
  Position scan_rows(const TableLimit& limit, size_t wanted) {
    std::vector<ColumnSummary> summaries(layout_.width);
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
        refuse_size(file.place(record->start.line), rows, "row", limit.reason);
      check_width(*record);
      for (size_t column = 0; column < layout_.width; ++column)
        summaries[column].add(rows, record->cells[column]);
      skipped_among_rows = first_skipped_line > 0;
      last_row = record->start;
      ++rows;
    }
    if (skipped_among_rows && wanted == SIZE_MAX) {
      note(file.place(first_skipped_line), "blank rows and comments, like this one, are skipped.");
    }
    describe_columns(summaries);
    return last_row;
  }

  // An index is a column that counts the rows under a name such as "id", or one of the unnamed
  // columns that pandas and R write to the left of the named ones.
  void describe_columns(const std::vector<ColumnSummary>& summaries) {
    columns.clear();
    bool named_yet = false;
    for (size_t column = 0; column < layout_.width; ++column) {
      const std::string& name = layout_.names[column];
      const ColumnSummary& summary = summaries[column];
      named_yet |= !name.empty();
      const bool row_labels = layout_.has_header && !named_yet && column + 1 < layout_.width;
      const bool row_numbers = (layout_.has_header || !name.empty()) &&
                               is_name_for_row_numbers(name) && summary.counts_rows();
      columns.push_back({name, summary.mostly_numbers(), row_labels || row_numbers,
                         summary.saw(CellKind::text), summary.has_numbers()});
    }
    decimal_rules_ = decimal_ ? std::vector<DecimalRule>(layout_.width, {*decimal_, std::nullopt})
                              : choose_decimal_rules(summaries, layout_.delimiter);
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

  // Whether, in some column, the last row holds the sum of the others, allowing for rounding.
  bool last_row_adds_up() {
    constexpr double tolerance = 1e-3;
    std::vector<double> sums(layout_.width);
    std::string storage;
    bool adds_up = false;
    for_each_row(rows, [&](size_t row, const Record& record) {
      for (size_t column = 0; column < layout_.width; ++column) {
        const auto plain = plain_number(record.cells[column], decimal_rules_[column].mark, storage);
        double value = 0;
        if (!plain || convert(*plain, value) == Conversion::overflows) continue;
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
    const char* fix = record.cells.size() < layout_.width
                          ? "Complete the row or delete it"
                          : "Put quotes around a cell that holds the delimiter";
    refuse_input(file.place(record.start.line),
                 "{} has {} but the table has {}. {}, or pass --delimiter.", excerpt(record.text),
                 sys::counted(record.cells.size(), "cell"), sys::counted(layout_.width, "column"),
                 fix);
  }

  [[noreturn]] void refuse_cell(const Record& record, size_t column) const {
    const std::string_view cell = record.cells[column];
    const CellKind kind = kind_of(cell);
    const auto problem = [&]() -> std::string {
      const std::string fill = ". Fill it in, write nan, or delete the row.";
      if (kind == CellKind::missing) return cell.empty() ? fill : ", a missing value" + fill;
      if (kind == CellKind::text && record.start.offset == layout_.body.offset) {
        return ", which is not a number. Correct it; or, if the table has a title or a row of "
               "units, start that line with \"# \".";
      }
      if (kind == CellKind::text) {
        return ", which is not a number. Remove any unit, delete the row, or choose another "
               "column.";
      }
      if (kind == decimal_rules_[column].refused) {
        return ", whose mark may separate decimals or thousands. Say which is the decimal mark: "
               "--decimal point or --decimal comma.";
      }
      return fmt::format(
          ", but its decimal mark is the {}. Use one mark in the whole column, or pass --decimal.",
          decimal_rules_[column].mark == '.' ? "point" : "comma");
    };
    refuse_input(file.place(record.start.line), "column {} {}{}", label(column),
                 cell.empty() ? "has an empty cell" : "holds " + excerpt(cell), problem());
  }

  Layout layout_;
  std::optional<char> decimal_;
  std::vector<DecimalRule> decimal_rules_;
};

}  // namespace

std::unique_ptr<TableSource> open_text(InputFile file, const TableLimit& limit,
                                       const TableFormat& format, std::ostream& notes) {
  return std::make_unique<TextTable>(std::move(file), limit, format, notes);
}

}  // namespace course::input
