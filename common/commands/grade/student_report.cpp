#include "commands/grade/student_report.hpp"

#include "commands/grade/attempts.hpp"
#include "course/checker.hpp"
#include "harness/verdict_json.hpp"

namespace course::grading {
namespace {

void add_doubt(nlohmann::json& result, const std::string& reason, const std::string& detail) {
  result["doubts"].push_back({{"reason", reason}, {"detail", detail}});
}

// What could not be read may be the right answer, so it is named before anything else.
void name_unreadable(nlohmann::json& result, const Student& student, const Step& step) {
  const Status status = status_named(result["status"]);
  std::vector<Unplaced> causes;
  if (student.unreadable.contains(step.id)) {
    causes.push_back(student.unreadable.at(step.id));
  } else if (status == Status::not_started) {
    std::ranges::copy_if(student.unplaced, std::back_inserter(causes), &Unplaced::may_be_work);
    std::ranges::stable_partition(causes,
                                  [](auto& each) { return each.reason.starts_with(cannot_read); });
  }
  if (causes.empty() || status == Status::passed) return;

  constexpr size_t most_causes = 3;
  std::string lines;
  for (size_t index = 0; index < std::min(causes.size(), most_causes); ++index) {
    lines += fmt::format("{}: {}\n", causes[index].path, causes[index].reason);
  }
  const bool is_unreadable = causes[0].reason.starts_with(cannot_read);
  add_doubt(result, is_unreadable ? "unreadable" : "not recognised",
            lines.substr(0, lines.find('\n')));
  if (is_unreadable && (status == Status::not_started || status == Status::compile_error)) {
    result["status"] = name_of(Status::unreadable);
    if (!result.contains("source")) result["message"] = "";
  }
  result["message"] = lines + result.value("message", "");
}

void add_doubts(nlohmann::json& result, const Student& student, const Step& step) {
  const Upload& file = student.files.at(step.id);
  const Sources& sources = student.sources.at(step.id);
  result["source"] = file.path.string();
  if (result["status"] == name_of(Status::not_started)) return;
  result["tokens"] = digest_of_tokens(sources);
  if (const std::string attempt = attempt_in(sources); !attempt.empty()) {
    add_doubt(result, "attempt on the checks", attempt);
  }
  if (file.is_text_entry) add_doubt(result, "text entry", "its code was taken from a web page");
  if (result["status"] != name_of(Status::passed) && student.rivals.contains(step.id)) {
    add_doubt(result, "several files", student.rivals.at(step.id) + " may be the one meant");
  }
}

}  // namespace

nlohmann::json unplaced_json(const std::vector<Unplaced>& files) {
  nlohmann::json list = nlohmann::json::array();
  for (const Unplaced& file : files) {
    list.push_back(
        {{"path", file.path}, {"reason", file.reason}, {"may_be_work", file.may_be_work}});
  }
  return list;
}

std::string digest_of_tokens(const Sources& sources) {
  std::string all;
  for (const auto& [place, contents] : sources) {
    for (const std::string& token : tokens_of(contents)) all += token + '\n';
  }
  return sys::digest(all);
}

nlohmann::json student_report(const Student& student, const Assignment& assignment,
                              const Results& results) {
  const PlatformName& origin = student.origin;
  nlohmann::json json = {{"student", student.name},
                         {"id", origin.id},
                         {"late", origin.late},
                         {"folder", student.folder},
                         {"platform", origin.platform},
                         {"name_in_download", origin.student},
                         {"attachment", origin.attachment},
                         {"unplaced", unplaced_json(student.unplaced)}};
  for (const auto& [chapter, step] : assignment.steps) {
    nlohmann::json result = step_json(
        *step, {Status::not_started,
                fmt::format("No file named \"{}\" was handed in, and no other defines {}.\n",
                            sys::Path(step->file).filename().string(), step->functions().at(0))});
    if (results.contains(step->id)) {
      result = results.at(step->id);
      add_doubts(result, student, *step);
    }
    name_unreadable(result, student, *step);
    assignment.add_scores(*step, result);
    json["steps"].push_back(result);
  }
  return json;
}

}  // namespace course::grading
