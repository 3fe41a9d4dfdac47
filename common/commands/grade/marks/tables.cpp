#include "commands/grade/assignment.hpp"
#include "commands/grade/reports.hpp"
#include "harness/number_text.hpp"

namespace course::grading {

// A spreadsheet would take "=..." for a formula, "007" for 7 and "3-4" for a date. It takes what
// follows an apostrophe for text.
static std::string text_cell(const std::string& words) {
  if (words.empty()) return "";
  const auto first = static_cast<unsigned char>(words.front());
  const bool looks_like_text = first >= 0x80 || std::isalpha(first) != 0;
  return quoted_cell(looks_like_text ? words : '\'' + words);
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

std::string review_csv(const nlohmann::json& grades) {
  std::string csv = "student,id,step,reason,detail,file,state\n";
  for (const nlohmann::json& item : grades.at("review")) {
    csv +=
        fmt::format("{},{},{},{},{},{},{}\n", text_cell(item.at("student")), item.value("id", ""),
                    item.value("step", ""), item.value("reason", ""), text_cell(item.at("detail")),
                    text_cell(item.at("file")), item.value("state", ""));
  }
  return csv;
}

// Moodle keeps a comment as HTML. In a paragraph, a spreadsheet takes it for text too.
static std::string comments_as_html(const nlohmann::json& student) {
  std::string html;
  const auto add = [&](const std::string& label, const nlohmann::json& marked) {
    if (marked.contains("comment"))
      html += fmt::format("<p>{}{}</p>", label, escaped_html(marked["comment"]));
  };
  add("", student);
  for (const nlohmann::json& step : student.at("steps")) add(step.value("id", "") + ": ", step);
  sys::replace_all(html, "\n", "<br>");
  return html;
}

std::string upload_csv(const nlohmann::json& grades, const Gradebook& gradebook) {
  const double most = grades.at("max_score");
  const double scale = gradebook.out_of() > 0 && most > 0 ? gradebook.out_of() / most : 1;
  std::map<size_t, Gradebook::Mark> marks;
  for (const nlohmann::json& student : grades.at("students")) {
    if (student.at("held")) continue;
    for (const size_t entry : student.at("roster_entries")) {
      marks[entry] = {to_hundredths(student.value("score", 0.0) * scale),
                      comments_as_html(student)};
    }
  }
  return gradebook.filled_in(marks);
}

}  // namespace course::grading
