#include "commands/grade/marks/overrides.hpp"

#include "commands/grade/marks/sheet.hpp"
#include "input/text.hpp"

namespace course::grading {

// grades.csv and review.csv put one before a name that a spreadsheet would misread.
static std::string without_apostrophe(const std::string& cell) {
  return cell.substr(cell.starts_with('\'') ? 1 : 0);
}

// Other columns are the instructor's notes, or come from a copy of review.csv. But while one of
// ours is missing, another may be its misspelling.
static void refuse_unknown_columns(const Sheet& sheet) {
  const SheetRow& header = sheet.header;
  if (header.column({"step"}) && header.column({"score"}) && header.column({"comment"})) return;
  const std::vector<std::string> known = {"student", "id",    "step",  "reason", "detail",
                                          "file",    "state", "score", "comment"};
  for (const std::string& heading : sheet.header.cells) {
    const std::string name = sys::lower_case(heading);
    if (name.empty() || std::ranges::count(known, name) != 0) continue;
    sheet.refuse(
        sheet.header,
        fmt::format("there is no column {}. The columns are student, id, step, score and comment",
                    input::excerpt(heading)));
  }
}

Overrides read_overrides(const std::string& file) {
  const Sheet sheet = read_sheet(
      file,
      [](const SheetRow& row) { return row.filled_cells() > 1 && row.column({"student", "id"}); },
      "a header such as \"student,step,score,comment\"");
  refuse_unknown_columns(sheet);
  const SheetRow& header = sheet.header;
  const std::optional<size_t> score = header.column({"score"});
  if (!score && !header.column({"comment"}))
    sheet.refuse(header, "add a column \"score\" or \"comment\"");

  Overrides overrides{sheet.contents, {}};
  for (const SheetRow& row : sheet.rows) {
    Override line{fmt::format("{}:{}", file, row.line), plain_id(row.cell(header.column({"id"}))),
                  sys::lower_case(without_apostrophe(row.cell(header.column({"step"})))),
                  std::nullopt, row.cell(header.column({"comment"}))};
    if (line.student.empty())
      line.student = without_apostrophe(row.cell(header.column({"student"})));
    std::ranges::replace(line.step, ',', '.');  // a spreadsheet takes 1.2 for a number
    if (line.step == "total") line.step.clear();
    std::erase(line.comment, '\r');
    if (!row.cell(score).empty()) line.score = sheet.number(row, *score);
    if (line.score || !line.comment.empty()) overrides.list.push_back(line);
  }
  return overrides;
}

}  // namespace course::grading
