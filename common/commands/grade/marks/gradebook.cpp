#include "commands/grade/marks/gradebook.hpp"

#include <regex>

#include "base/options.hpp"
#include "input/text.hpp"

namespace course::grading {
namespace {

bool is_canvas_header(const SheetRow& row) {
  return row.column({"student", "lastname"}) && row.column({"id"});
}

// "Doe, Ann" and "ann_doe" are the same name.
std::string name_key(const std::string& name) {
  std::multiset<std::string> words;
  std::string word;
  for (const char letter : sys::lower_case(name) + ' ') {
    const auto code = static_cast<unsigned char>(letter);
    if (code >= 0x80 || std::isalnum(code) != 0) {
      word += letter;
    } else if (!word.empty()) {
      words.insert(std::exchange(word, ""));
    }
  }
  for (const std::string& each : words) word += each + ' ';
  return word;
}

// Canvas heads an assignment's column with its title and its id, as in "Homework 1 (4711)". Its
// totals may end in a year in brackets too.
size_t assignment_column(const Sheet& sheet, const std::string& assignment) {
  static const std::regex titled(R"((.*) \((\d+)\))");
  static const std::regex total(R"((Current|Final|Override) (Score|Points|Grade))");
  const std::string wanted = sys::lower_case(assignment);
  std::vector<size_t> fitting;
  std::string all;
  for (size_t column = 0; column < sheet.header.cells.size(); ++column) {
    const std::string heading = sheet.header.cells[column].substr(0, 1000);
    std::smatch parts;
    const bool is_assignment =
        std::regex_match(heading, parts, titled) && !std::regex_search(heading, total);
    if (is_assignment) all += fmt::format("\n  {}", heading);
    if (wanted.empty()
            ? is_assignment
            : wanted == sys::lower_case(heading) ||
                  (is_assignment && (wanted == sys::lower_case(parts[1]) || wanted == parts[2]))) {
      fitting.push_back(column);
    }
  }
  if (fitting.size() == 1) return fitting.front();
  if (all.empty()) {
    throw sys::UsageError(fmt::format(
        "{} has no assignment's column. Publish the assignment, and export the gradebook again.",
        sheet.name));
  }
  throw sys::UsageError(fmt::format("{} has {}{}. Give --assignment one of these:{}", sheet.name,
                                    fitting.empty() ? "no assignment" : "several assignments",
                                    wanted.empty() ? "" : fmt::format(" named \"{}\"", assignment),
                                    all));
}

std::vector<size_t> found_in(const std::map<std::string, std::set<size_t>>& index,
                             const std::string& key) {
  const auto found = index.find(key);
  if (key.empty() || found == index.end()) return {};
  return {found->second.begin(), found->second.end()};
}

}  // namespace

Gradebook::Gradebook(const std::string& file, const std::string& assignment) {
  const auto is_header = [&](const SheetRow& row) {
    return is_canvas_header(row) || (row.column({"identifier"}) && row.column({"grade"})) ||
           (!assignment.empty() && row.column({sys::lower_case(assignment)}).value_or(0) > 0);
  };
  sheet_ =
      read_sheet(file, is_header,
                 "the header of Canvas's gradebook (Student, ID) or of Moodle's grading worksheet "
                 "(Identifier, Grade). For Moodle in another language, name the column of the "
                 "grade with --assignment");
  platform_ = is_canvas_header(sheet_.header) ? canvas : moodle;
  if (platform_ == canvas) {
    read_canvas(assignment);
  } else {
    read_moodle(assignment);
  }
  if (entries_.empty()) sheet_.refuse(sheet_.header, "no student follows this header");
}

void Gradebook::add(Entry entry, const std::vector<std::string>& other_names) {
  by_id_[entry.id].insert(entries_.size());
  by_name_[name_key(entry.name)].insert(entries_.size());
  for (const std::string& name : other_names) {
    by_name_[name_key(name)].insert(entries_.size());
    by_name_[name_key(name.substr(0, name.find('@')))].insert(entries_.size());
  }
  entries_.push_back(std::move(entry));
}

void Gradebook::read_canvas(const std::string& assignment) {
  const SheetRow& header = sheet_.header;
  column_ = assignment_column(sheet_, assignment);
  for (size_t index = 0; index < sheet_.rows.size(); ++index) {
    const SheetRow& row = sheet_.rows[index];
    const std::string mark = row.cell(column_);
    std::string name = row.cell(header.column({"student", "lastname"}));
    const std::string id = plain_id(row.cell(header.column({"id"})));
    const bool has_maxima =
        sys::lower_case(name).find("possible") != std::string::npos || row.column({"(read only)"});
    if (id.empty() && has_maxima && !mark.empty()) {
      out_of_ = sheet_.number(row, column_);
      has_decimal_comma_ =
          mark.find_last_of(".,") != std::string::npos && mark[mark.find_last_of(".,")] == ',';
    }
    if (id.empty()) continue;  // that row, or the one that says how marks are posted
    if (!input::is_integer(id)) {
      sheet_.refuse(row, fmt::format("the ID {} is not a whole number. Export the gradebook again",
                                     input::excerpt(id)));
    }
    if (const auto first = header.column({"firstname"})) name += ", " + row.cell(first);
    const char* closed = input::is_any_of(mark, {"ex"}) ? "the student is excused"
                         : input::is_any_of(mark, {"n/a"})
                             ? "the assignment is anonymous, or not assigned to the student"
                             : "";
    add({index, id, name, false, closed}, {row.cell(header.column({"sis login id"})),
                                           plain_id(row.cell(header.column({"sis user id"})))});
  }
}

// In any language, the identifier comes first and the maximum follows the grade.
void Gradebook::read_moodle(const std::string& assignment) {
  static const std::regex participant(R"(\D+?(\d+))");
  static const std::regex late(R"(\blate\b)");
  const SheetRow& header = sheet_.header;
  const bool is_english = header.column({"identifier"}) && header.column({"grade"});
  column_ = *header.column({is_english ? "grade" : sys::lower_case(assignment)});
  if (header.column({"scale"}))
    sheet_.refuse(header, "the assignment is graded on a scale. Set it to points");
  const std::optional<size_t> maximum = is_english ? header.column({"maximum grade"}) : column_ + 1;
  tells_lateness_ = is_english && header.column({"status"});
  for (size_t index = 0; index < sheet_.rows.size(); ++index) {
    const SheetRow& row = sheet_.rows[index];
    const std::string identifier =
        row.cell(header.column({"identifier"}).value_or(0)).substr(0, 100);
    std::smatch parts;
    if (!std::regex_match(identifier, parts, participant)) {
      if (row.filled_cells() <= 2) continue;  // a note or a total
      sheet_.refuse(row, fmt::format("{} is not an identifier such as \"Participant 301\"",
                                     input::excerpt(identifier)));
    }
    if (!row.cell(maximum).empty()) out_of_ = sheet_.number(row, *maximum);
    const std::string name = row.cell(header.column({"full name"}));
    const bool is_locked =
        input::is_any_of(row.cell(header.column({"grade can be changed"})), {"no"});
    by_group_[name_key(row.cell(header.column({"group"})))].insert(entries_.size());
    add({index, parts[1], name.empty() ? identifier : name,
         std::regex_search(row.cell(header.column({"status"})), late),
         is_locked ? "the grade is locked" : ""},
        {row.cell(header.column({"email address"})), row.cell(header.column({"username"})),
         plain_id(row.cell(header.column({"id number"})))});
  }
}

std::vector<size_t> Gradebook::entries_of(const PlatformName& submitter) const {
  // The number in the name of a group's folder is not a participant's.
  const std::vector<size_t> members = found_in(by_group_, name_key(submitter.student));
  if (!members.empty()) return members;
  if (submitter.student == "anon_" + submitter.id) return {};
  if (!submitter.id.empty()) return found_in(by_id_, submitter.id);
  std::vector<size_t> found = found_in(by_name_, name_key(submitter.student));
  if (found.empty()) found = found_in(by_id_, submitter.student);
  if (found.size() > 1) found.clear();
  return found;
}

// Both platforms want the header in the first line, and take commas or semicolons between cells.
std::string Gradebook::filled_in(const std::map<size_t, Mark>& marks) const {
  std::vector<SheetRow> rows = sheet_.rows;
  rows.insert(rows.begin(), sheet_.header);
  for (SheetRow& row : rows) {
    if (delimiter() != sheet_.delimiter)
      std::ranges::transform(row.cells, row.written.begin(), quoted_cell);
    row.written.resize(sheet_.header.cells.size());
  }
  const std::optional<size_t> comments = sheet_.header.column({"feedback comments"});
  for (const auto& [index, mark] : marks) {
    if (!entries_.at(index).closed.empty()) continue;
    std::vector<std::string>& cells = rows[1 + entries_[index].row].written;
    std::string points = fmt::format("{:.10g}", mark.points);
    if (has_decimal_comma_) std::ranges::replace(points, '.', ',');
    cells[column_] = points.find(delimiter()) == std::string::npos ? points : quoted_cell(points);
    if (comments && !mark.comment.empty()) cells[*comments] = quoted_cell(mark.comment);
  }
  const std::string& contents = sheet_.contents;
  std::string csv = contents.starts_with("\xef\xbb\xbf") ? contents.substr(0, 3) : "";
  const char* line_end = contents.find("\r\n") < contents.find('\n') ? "\r\n" : "\n";
  for (const SheetRow& row : rows) {
    for (const std::string& cell : row.written) csv += cell + delimiter();
    csv.pop_back();
    csv += line_end;
  }
  return csv;
}

}  // namespace course::grading
