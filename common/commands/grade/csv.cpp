#include "commands/grade/reports.hpp"
#include "harness/number_text.hpp"

namespace course::grading {

// A spreadsheet would take "=..." for a formula, "007" for 7 and "3-4" for a date. It takes what
// follows an apostrophe for text.
static std::string text_cell(const std::string& words) {
  if (words.empty()) return "";
  const auto first = static_cast<unsigned char>(words.front());
  const bool looks_like_text = first >= 0x80 || std::isalpha(first) != 0;
  std::string cell = looks_like_text ? "\"" : "\"'";
  for (const char letter : words) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string grades_csv(const nlohmann::json& grades) {
  std::string csv = "student,score";
  for (const nlohmann::json& step : grades.at("steps")) csv += ',' + step.value("id", "");
  csv += ",id,late\n";
  for (const nlohmann::json& student : grades.at("students")) {
    csv += fmt::format("{},{}", text_cell(student.at("student")),
                       number_text<double>(student.at("score")));
    for (const nlohmann::json& step : student.at("steps")) {
      csv += ',' + number_text<double>(step.at("score"));
    }
    csv += fmt::format(",{},{}\n", student.value("id", ""), student.at("late") ? "yes" : "no");
  }
  return csv;
}

}  // namespace course::grading
