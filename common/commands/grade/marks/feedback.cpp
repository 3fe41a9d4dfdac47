#include "commands/grade/marks/feedback.hpp"

#include "commands/grade/upload_names.hpp"

namespace course::grading {

static std::string points_text(const nlohmann::json& marked) {
  return fmt::format("{:g} of {:g}", marked.value("score", 0.0), marked.value("max_score", 0.0));
}

static std::string remarks_text(const nlohmann::json& marked) {
  std::string lines;
  for (const std::string& remark : remarks_on(marked)) lines += remark + '\n';
  return lines;
}

std::vector<std::string> remarks_on(const nlohmann::json& marked) {
  std::vector<std::string> remarks;
  if (marked.value("held", false)) {
    remarks.emplace_back("This mark is not final: it needs a look from your instructor.");
  }
  if (const double penalty = marked.value("late_points", 0.0); penalty > 0) {
    remarks.push_back(fmt::format("Taken off for late work: {:g}.", penalty));
  }
  if (marked.contains("automatic_score")) {
    remarks.push_back(fmt::format("Your instructor has set this mark, in place of {:g}.",
                                  marked.value("automatic_score", 0.0)));
  }
  if (marked.contains("comment"))
    remarks.push_back("Your instructor writes: " + marked.value("comment", ""));
  return remarks;
}

std::string unchecked_line(const nlohmann::json& result) {
  std::string line;
  for (const nlohmann::json& phrase : result.value("unchecked", nlohmann::json::array())) {
    line += (line.empty() ? "Not checked: " : "; ") + phrase.get<std::string>();
  }
  return line.empty() ? line : line + ".\n";
}

std::string group_title(const nlohmann::json& group) {
  std::string title = group.at("name");
  std::ranges::replace(title, '_', ' ');
  return title;
}

std::string own_message(const nlohmann::json& group, const nlohmann::json& result) {
  const std::string message = group.value("message", "");
  return result.value("message", "").ends_with(message) ? "" : message;
}

std::string step_text(const nlohmann::json& result) {
  std::string text = fmt::format("{}\n{}{}", result.value("status", ""), remarks_text(result),
                                 result.value("message", ""));
  for (const nlohmann::json& group : result.value("groups", nlohmann::json::array())) {
    text += fmt::format("Group \"{}\": {}, {}\n{}", group_title(group), group.value("status", ""),
                        points_text(group), own_message(group, result));
  }
  return text + unchecked_line(result);
}

std::string unplaced_text(const nlohmann::json& student) {
  std::string lines;
  for (const nlohmann::json& file : student.at("unplaced")) {
    lines += fmt::format("Not graded: {}: {}\n", file.value("path", ""), file.value("reason", ""));
  }
  return lines;
}

std::string feedback_text(const nlohmann::json& grades, const nlohmann::json& student) {
  std::string text = fmt::format("Feedback for {}: {:g} of {:g} points\n{}",
                                 student.value("student", ""), student.value("score", 0.0),
                                 grades.value("max_score", 0.0), remarks_text(student));
  for (const nlohmann::json& result : student.at("steps")) {
    text += fmt::format("\n{} {}: {}, {}", result.value("id", ""), result.value("title", ""),
                        points_text(result), step_text(result));
  }
  return text + '\n' + unplaced_text(student);
}

std::vector<std::string> feedback_places(const nlohmann::json& student, const Paperwork& papers) {
  std::vector<std::string> places;
  if (papers.gradebook && papers.gradebook->platform() == moodle) {
    for (const size_t index : student.at("roster_entries")) {
      const Gradebook::Entry& entry = papers.gradebook->entries().at(index);
      places.push_back(feedback_place({moodle, entry.name, entry.id}));
    }
  }
  if (!places.empty()) return places;
  const PlatformName origin = origin_of(student);
  if (origin.platform.empty() || origin.id.empty()) return {student.value("folder", "") + ".html"};
  return {feedback_place(origin)};
}

}  // namespace course::grading
