#include "commands/grade/marks/review.hpp"
#include "commands/grade/reports.hpp"

namespace course::grading {
namespace {

// Names are quoted as JSON, since they may hold a terminal's control codes.
std::string listing(const std::string& heading, const std::vector<std::string>& lines,
                    const char* rest) {
  constexpr size_t most_lines = 20;
  std::string text = lines.empty() ? "" : heading + ":\n";
  for (size_t index = 0; index < std::min(lines.size(), most_lines); ++index)
    text += "  " + lines[index] + '\n';
  if (lines.size() > most_lines)
    text += fmt::format("  and {} more, which {} lists\n", lines.size() - most_lines, rest);
  return text;
}

std::string files_not_graded(const nlohmann::json& grades) {
  std::vector<std::string> lines;
  const auto add = [&](const nlohmann::json& owner) {
    for (const nlohmann::json& file : owner.at("unplaced")) {
      const std::string reason = file["reason"].dump();
      lines.push_back(file["path"].dump() + ": " + reason.substr(1, reason.size() - 2));
    }
  };
  add(grades);
  for (const nlohmann::json& student : grades.at("students")) add(student);
  return listing("Not graded", lines, "the class page");
}

std::string students_with(const nlohmann::json& grades, const char* key, const std::string& value,
                          const std::string& heading) {
  std::vector<std::string> lines;
  for (const nlohmann::json& item : grades.at("review")) {
    if (item[key] != value) continue;
    const std::string id = item["id"];
    const std::string step = item["step"];
    lines.push_back(
        item["student"].dump() + (id.empty() ? "" : ", id " + id) +
        (step.empty() ? "" : fmt::format(", step {}: {}", step, item.value("reason", ""))));
  }
  return listing(heading, lines, "review.csv");
}

std::string upload_notes(const nlohmann::json& grades, const Gradebook& gradebook) {
  std::string notes =
      students_with(grades, "reason", no_submission, "On the roster, without a submission") +
      students_with(grades, "reason", not_on_roster, "Handed in, but not on the roster") +
      students_with(grades, "reason", takes_no_mark,
                    "Excused, locked or not assigned, and left as they were");
  notes += fmt::format("upload.csv has the marks in {}'s column \"{}\"", gradebook.platform(),
                       gradebook.column());
  if (gradebook.out_of() <= 0) {
    notes += ", not scaled, since the roster gives no maximum";
  } else if (gradebook.out_of() != grades.value("max_score", 0.0)) {
    notes += fmt::format(", scaled from {:g} points to {:g}", grades.value("max_score", 0.0),
                         gradebook.out_of());
  }
  const bool needs_choice = gradebook.platform() == moodle && gradebook.delimiter() == ';';
  return notes + (needs_choice ? ". Choose \";\" as the separator when you upload it.\n" : ".\n");
}

}  // namespace

std::string summary(const nlohmann::json& grades, const Paperwork& papers,
                    const sys::Path& folder) {
  const nlohmann::json& students = grades.at("students");
  std::string text = files_not_graded(grades) +
                     students_with(grades, "state", "held",
                                   "Held back from the upload until --overrides gives a score");
  if (papers.gradebook) text += upload_notes(grades, *papers.gradebook);
  if (papers.overrides)
    text += fmt::format("Applied {}.\n", sys::counted(papers.overrides->list.size(), "override"));
  const bool knows_lateness = (papers.gradebook && papers.gradebook->tells_lateness()) ||
                              std::any_of(students.begin(), students.end(), [](auto& each) {
                                return origin_of(each).platform == canvas;
                              });
  if (grades.value("late_penalty", 0.0) > 0 && !knows_lateness && grades.at("shards") == 1) {
    text +=
        "Nobody is known to be late: that takes Canvas's download, or Moodle's worksheet in "
        "English.\n";
  }
  text +=
      fmt::format("Students graded: {}, on the {}. See {} and grades.csv beside it.\n",
                  students.size(), grades.value("backend", ""), (folder / "index.html").string());
  if (!grades.at("review").empty()) {
    text += fmt::format("review.csv has {} for you to look at.\n",
                        sys::counted(grades["review"].size(), "row"));
  }
  return text;
}

}  // namespace course::grading
