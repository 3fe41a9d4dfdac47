// A small CSV file with a header, as a platform wrote it or a spreadsheet saved it again.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace course::grading {

struct SheetRow {
  size_t line = 0;
  std::vector<std::string> cells;    // without quotes and outer spaces
  std::vector<std::string> written;  // as in the file

  std::string cell(std::optional<size_t> column) const {
    return column && *column < cells.size() ? cells[*column] : "";
  }

  size_t filled_cells() const { return cells.size() - std::ranges::count(cells, ""); }

  // The first cell that is one of these lower-case names, in any case.
  std::optional<size_t> column(std::initializer_list<std::string_view> names) const;
};

struct Sheet {
  std::string name;      // of the file
  std::string contents;  // all of its bytes
  char delimiter = ',';
  SheetRow header = {};
  std::vector<SheetRow> rows = {};  // below the header, without the blank ones

  // With a decimal point or comma. Anything else is an InputError that names the line.
  double number(const SheetRow& row, size_t column) const;

  [[noreturn]] void refuse(const SheetRow& row, const std::string& why) const;
};

// What stands above the header is passed over. `wanted` describes the header, for the InputError if
// there is none.
Sheet read_sheet(const std::string& file, const std::function<bool(const SheetRow&)>& is_header,
                 const std::string& wanted);

std::string quoted_cell(const std::string& text);

// Without what a spreadsheet adds to a whole number: "1,234.00" is "1234". Other text is unchanged.
std::string plain_id(const std::string& cell);

}  // namespace course::grading
