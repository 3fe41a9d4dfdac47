#include "commands/grade/marks/marks.hpp"

#include "commands/grade/assignment.hpp"
#include "commands/grade/marks/review.hpp"
#include "harness/verdict_json.hpp"
#include "input/input_error.hpp"
#include "input/text.hpp"

namespace course::grading {
namespace {

// Of a student or a step.
void take_back_override(nlohmann::json& marked) {
  if (marked.contains("automatic_score")) marked["score"] = marked["automatic_score"];
  for (const char* key : {"automatic_score", "comment", "late_penalty", "late_points", "held"}) {
    marked.erase(key);
  }
}

void look_up(nlohmann::json& student, const Gradebook& gradebook) {
  const PlatformName origin = origin_of(student);
  if (!origin.platform.empty() && origin.platform != gradebook.platform()) {
    throw sys::UsageError(fmt::format("the roster is {}'s, but {} is named as {} names a download",
                                      gradebook.platform(), student["student"].dump(),
                                      origin.platform));
  }
  for (const size_t index : gradebook.entries_of(origin)) {
    student["roster_entries"].push_back(index);
    if (gradebook.entries()[index].late) student["late"] = true;
  }
}

// For a mark that is given without a submission, such as for work that came by mail.
nlohmann::json absent_student(const nlohmann::json& grades, const Gradebook& gradebook,
                              size_t index) {
  const Gradebook::Entry& entry = gradebook.entries()[index];
  nlohmann::json student = {{"student", entry.name},
                            {"id", entry.id},
                            {"late", false},
                            {"folder", "_absent_" + entry.id},
                            {"absent", true},
                            {"roster_entries", nlohmann::json::array({index})},
                            {"unplaced", nlohmann::json::array()},
                            {"steps", grades.at("steps")}};
  for (nlohmann::json& step : student["steps"]) {
    step.update({{"status", name_of(Status::not_started)}, {"score", 0.0}});
  }
  return nlohmann::json::parse(printable(student));
}

// By a name or an id in grades.csv, or else by what the gradebook knows them as.
nlohmann::json& student_meant(nlohmann::json& grades, const Override& line,
                              const Paperwork& papers) {
  nlohmann::json& students = grades["students"];
  std::vector<size_t> entries;
  if (papers.gradebook) entries = papers.gradebook->entries_of({"", line.student, ""});
  const std::function<bool(const nlohmann::json&)> ways[] = {
      [&](auto& each) {
        return each["student"] == line.student || each["id"] == plain_id(line.student);
      },
      [&](auto& each) { return sys::lower_case(each["student"]) == sys::lower_case(line.student); },
      [&](auto& each) {
        return !entries.empty() &&
               std::ranges::count(each["roster_entries"], nlohmann::json(entries[0])) != 0;
      }};
  if (line.student.empty()) refuse_input(line.place, "the row names no student.");
  for (const auto& fits : ways) {
    const auto count = std::count_if(students.begin(), students.end(), fits);
    if (count > 1)
      refuse_input(line.place, "{} fits several students. Use the name in grades.csv.",
                   input::excerpt(line.student));
    if (count == 1) return *std::find_if(students.begin(), students.end(), fits);
  }
  if (entries.size() == 1)
    return students.emplace_back(absent_student(grades, *papers.gradebook, entries[0]));
  std::vector<std::string> names;
  for (const nlohmann::json& student : students) names.push_back(student["student"]);
  refuse_input(line.place,
               "there is no student {}. Did you mean {}? One who handed in nothing needs --roster.",
               input::excerpt(line.student), input::excerpt(sys::closest(line.student, names)));
}

nlohmann::json& step_meant(nlohmann::json& student, const Override& line) {
  std::string ids;
  for (nlohmann::json& step : student["steps"]) {
    if (step["id"] == line.step) return step;
    ids += step.value("id", "") + ", ";
  }
  refuse_input(line.place,
               "step {} is not graded. Write one of {}or late, or nothing for the total.",
               input::excerpt(line.step), ids);
}

// The new score waits in "override", until the automatic one is known.
void note_override(nlohmann::json& grades, const Override& line, const Paperwork& papers) {
  const bool is_penalty = line.step == "late";
  nlohmann::json& student = student_meant(grades, line, papers);
  nlohmann::json& marked = line.step.empty() || is_penalty ? student : step_meant(student, line);
  const std::string comment = nlohmann::json::parse(printable(line.comment));
  if (!comment.empty()) {
    marked["comment"] =
        marked.contains("comment") ? marked.value("comment", "") + '\n' + comment : comment;
  }
  if (!line.score) return;
  const double most = is_penalty ? 1 : marked.value("max_score", grades.value("max_score", 0.0));
  if (*line.score < 0 || *line.score > most) {
    refuse_input(line.place, "the score must be from 0 to {:g}, not {:g}.", most, *line.score);
  }
  const char* key = is_penalty ? "late_penalty" : "override";
  if (marked.value(key, *line.score) != *line.score) {
    refuse_input(line.place, "an earlier row gives another score for the same student and step.");
  }
  marked[key] = *line.score;
}

void apply_override(nlohmann::json& marked) {
  if (!marked.contains("override")) return;
  marked["automatic_score"] = marked.value("score", 0.0);
  marked["score"] = marked.value("override", 0.0);
  marked.erase("override");
  marked.erase("late_points");
}

void add_up(nlohmann::json& student, double late_penalty) {
  double sum = 0;
  for (nlohmann::json& step : student["steps"]) {
    apply_override(step);
    sum += step.value("score", 0.0);
  }
  const double taken =
      to_hundredths(sum * student.value("late_penalty", student["late"] ? late_penalty : 0));
  if (taken > 0) student["late_points"] = taken;
  student["score"] = to_hundredths(sum - taken);
  apply_override(student);
}

}  // namespace

PlatformName origin_of(const nlohmann::json& student) {
  return {student.value("platform", ""),
          student.value("name_in_download", student.value("student", "")), student.at("id"),
          student.at("late"), student.value("attachment", uint64_t{0})};
}

nlohmann::json settle_marks(const nlohmann::json& judged, const Paperwork& papers) {
  nlohmann::json grades = nlohmann::json::parse(printable(judged));  // now all in UTF-8
  auto& students = grades.at("students").get_ref<nlohmann::json::array_t&>();
  std::erase_if(students, [](const nlohmann::json& each) { return each.contains("absent"); });
  for (nlohmann::json& student : students) {
    take_back_override(student);
    for (nlohmann::json& step : student["steps"]) take_back_override(step);
    student["roster_entries"] = nlohmann::json::array();
    if (papers.gradebook) look_up(student, *papers.gradebook);
  }
  if (papers.overrides) {
    for (const Override& line : papers.overrides->list) note_override(grades, line, papers);
  }
  for (nlohmann::json& student : students) add_up(student, grades.value("late_penalty", 0.0));
  add_review(grades, papers.gradebook);
  return grades;
}

}  // namespace course::grading
