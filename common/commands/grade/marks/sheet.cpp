#include "commands/grade/marks/sheet.hpp"

#include <regex>

#include "input/layout.hpp"
#include "input/text.hpp"

namespace course::grading {
namespace {

// Where the cell that begins at `at` ends. A delimiter between its quotes is a part of it.
size_t end_of_cell(std::string_view text, size_t at, char delimiter) {
  at = std::min(text.find_first_not_of(' ', at), text.size());
  while (at < text.size() && text[at] == '"') {
    at = std::min(text.find('"', at + 1), text.size() - 1) + 1;
  }
  return std::min(text.find(delimiter, at), text.size());
}

SheetRow row_of(const input::Record& record, char delimiter) {
  SheetRow row{record.start.line, {record.cells.begin(), record.cells.end()}, {}};
  size_t at = 0;
  for (std::string& cell : row.cells) {
    const size_t end = end_of_cell(record.text, at, delimiter);
    row.written.emplace_back(record.text.substr(at, end - at));
    at = std::min(end + 1, record.text.size());
    sys::replace_all(cell, "\"\"", "\"");
  }
  return row;
}

}  // namespace

std::optional<size_t> SheetRow::column(std::initializer_list<std::string_view> names) const {
  const auto found =
      std::ranges::find_if(cells, [&](auto& each) { return input::is_any_of(each, names); });
  return found == cells.end() ? std::nullopt : std::optional<size_t>(found - cells.begin());
}

double Sheet::number(const SheetRow& row, size_t column) const {
  using enum input::CellKind;
  const std::string cell = row.cell(column);
  const input::CellKind kind = input::kind_of(cell);
  const std::string shown =
      fmt::format("{} under {}", input::excerpt(cell), input::excerpt(header.cell(column)));
  // Where commas part the cells, a point does not part thousands.
  if (kind == ambiguous_comma || (kind == ambiguous_point && delimiter != ',')) {
    refuse(row, shown +
                    " can be read in two ways. Write it with at most two decimals, and no "
                    "separator for thousands");
  }
  std::string storage;
  const auto plain =
      input::plain_number(cell, kind == comma || kind == comma_grouped ? ',' : '.', storage);
  if (!input::is_finite_number(kind) || !plain) refuse(row, shown + " is not a number");
  return std::strtod(std::string(*plain).c_str(), nullptr);
}

void Sheet::refuse(const SheetRow& row, const std::string& why) const {
  refuse_input(fmt::format("{}:{}", name, row.line), "{}.", why);
}

Sheet read_sheet(const std::string& file, const std::function<bool(const SheetRow&)>& is_header,
                 const std::string& wanted) {
  constexpr size_t largest = size_t{32} << 20;
  constexpr size_t last_line_of_header = 20;
  input::InputFile source(file, largest);
  if (source.size() > largest) refuse_input(file, "it is larger than {} MiB.", largest >> 20);
  TableFormat format;
  const input::Position start = input::skip_preamble(source, format);
  for (const char delimiter : {',', ';', '\t', '|'}) {
    Sheet sheet{file, source.read(0, source.size()), delimiter};
    input::RecordReader reader(source, delimiter, start);
    try {
      while (const input::Record* record = reader.next()) {
        if (sheet.header.cells.empty() && record->start.line > last_line_of_header) break;
        if (record->used_cells == 0) continue;
        SheetRow row = row_of(*record, delimiter);
        if (!sheet.header.cells.empty()) {
          if (record->used_cells > sheet.header.cells.size()) {
            sheet.refuse(row, fmt::format("the row has more cells than the header. Put quotes "
                                          "round a cell that holds a '{}'",
                                          delimiter));
          }
          if (row.cells != sheet.header.cells) sheet.rows.push_back(std::move(row));
        } else if (is_header(row)) {
          sheet.header = std::move(row);
        }
      }
    } catch (const input::RowError&) {
      if (!sheet.header.cells.empty()) throw;  // otherwise the delimiter was the wrong one
    }
    if (!sheet.header.cells.empty()) return sheet;
  }
  refuse_input(file, "none of its first {} lines is {}.", last_line_of_header, wanted);
}

std::string quoted_cell(const std::string& text) {
  std::string cell = text;
  sys::replace_all(cell, "\"", "\"\"");
  return '"' + cell + '"';
}

std::string plain_id(const std::string& cell) {
  static const std::regex whole(R"('?(\d{1,3}(?:[,. ']\d{3}){1,6}|\d{1,20})(?:[.,]0{1,2})?)");
  std::smatch parts;
  if (!std::regex_match(cell, parts, whole)) return cell;
  std::string digits = parts[1];
  std::erase_if(digits, std::not_fn(input::is_digit));
  return digits;
}

}  // namespace course::grading
