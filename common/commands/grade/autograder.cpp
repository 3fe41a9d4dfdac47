#include "commands/grade/autograder.hpp"

#include <cstring>
#include <ctime>
#include <iostream>
#include <iterator>

#include "commands/grade/commands.hpp"
#include "commands/grade/grader.hpp"
#include "commands/grade/marks/feedback.hpp"
#include "harness/verdict_json.hpp"

namespace course::grading {
namespace {

// Such as "2025-07-01T14:22:32.365935-07:00".
std::time_t moment_of(const std::string& text) {
  std::tm fields{};
  const char* rest = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &fields);
  if (rest == nullptr ||
      strptime(rest + std::strspn(rest, ".0123456789"), "%z", &fields) == nullptr) {
    throw std::runtime_error(fmt::format("submission_metadata.json: \"{}\" is not a time", text));
  }
  const long offset = fields.tm_gmtoff;
  return timegm(&fields) - offset;
}

nlohmann::json test_of(const nlohmann::json& step, const std::string& visibility) {
  return {{"name", step.at("title")},
          {"number", step.at("id")},
          {"status", step.at("status") == name_of(Status::passed) ? "passed" : "failed"},
          {"output", step_text(step)},
          {"visibility", visibility}};
}

sys::Options read_options(const sys::Path& file) {
  std::istringstream words(sys::read_file(file));
  sys::Options given =
      sys::parse_options({"course-tools autograde", "", with_autograder_options({})},
                         {std::istream_iterator<std::string>(words), {}});
  for (auto& [option, values] : given.values) {
    if (option != "--points" && option != "--extra" && option != "--hidden") continue;
    for (std::string& path : values) path = file.parent_path() / path;
  }
  return given;
}

// The student's element of "students", after `seconds` at most.
nlohmann::json grade_one(const sys::Options& given, const sys::Path& submission,
                         Isolation isolation, double seconds) {
  const Context context(given.all("--extra"));
  const Assignment assignment = read_assignment(context.catalog, given);
  if (submission.empty()) {
    build_checks(context, assignment, false);
    return nullptr;
  }
  Student student = sort_student(submission, context.catalog, assignment.steps);
  const sys::Path metadata = submission / "../submission_metadata.json";
  student.origin.late = assignment.late_penalty > 0 && exists(metadata) &&
                        is_late_by(nlohmann::json::parse(sys::read_file(metadata)));
  Conditions conditions = conditions_from(given);
  conditions.sandbox.isolation = isolation;
  conditions.seconds_per_file =
      seconds / static_cast<double>(std::max<size_t>(student.files.size(), 1));
  const sys::TemporaryFolder verdicts;
  return settle_marks(Grader(context, assignment, conditions, verdicts.path()).mark({student}, 1),
                      {})
      .at("students")
      .front();
}

}  // namespace

std::vector<sys::Option> with_autograder_options(std::vector<sys::Option> more) {
  more.insert(
      more.end(),
      {{"--hidden", "DIR",
        "Like --extra, but only for cases, which stay hidden until after the deadline", true},
       {"--visibility", "visible|after_due_date|after_published",
        "When students see the results (default: at once)"}});
  return with_assignment_options(more);
}

// An extension gives a student a due date of their own. In a group, the latest holds.
bool is_late_by(const nlohmann::json& metadata) {
  const nlohmann::json::json_pointer due_date("/assignment/due_date");
  nlohmann::json holders = metadata.value("users", nlohmann::json::array());
  holders.push_back(metadata);
  std::optional<std::time_t> due;
  for (const nlohmann::json& holder : holders) {
    if (holder.contains(due_date) && holder[due_date].is_string()) {
      due = std::max(due.value_or(0), moment_of(holder[due_date]));
    }
  }
  return due && moment_of(metadata.at("created_at")) > *due;
}

nlohmann::json gradescope_results(const nlohmann::json& student, const std::string& visibility,
                                  const nlohmann::json& public_steps) {
  const bool hides_cases = !public_steps.is_null();
  // The output at the top is shown at once, and what a penalty takes off would give the score away.
  const char* late = "The penalty for late work is taken off the total.\n";
  // Without "text", Gradescope would read a student's text as HTML.
  nlohmann::json results = {
      {"score", student.at("score")},
      {"output", (student.value("late", false) ? late : "") + unplaced_text(student)},
      {"output_format", "text"},
      {"test_output_format", "text"},
      {"visibility", visibility},
      {"stdout_visibility", "hidden"}};
  for (size_t index = 0; index < student.at("steps").size(); ++index) {
    const nlohmann::json& step = student["steps"][index];
    nlohmann::json test =
        test_of(step, hides_cases && visibility == "visible" ? "after_due_date" : visibility);
    test.update({{"score", step.at("score")}, {"max_score", step.at("max_score")}});
    if (hides_cases) {
      nlohmann::json shown = test_of(public_steps.at(index), visibility);
      shown["name"] = step.value("title", "") + " (public cases only, no points)";
      results["tests"].push_back(shown);
    }
    results["tests"].push_back(test);
  }
  return results;
}

nlohmann::json autograde(const sys::Path& options_file, const sys::Path& submission,
                         Isolation isolation) {
  sys::Options given = read_options(options_file);
  double seconds = 540;  // Gradescope stops after ten minutes
  nlohmann::json shown;
  // The public cases come first, so that a step cannot repeat there what the hidden ones gave it.
  if (given.has("--hidden")) {
    shown = grade_one(given, submission, isolation, seconds /= 2);
    given.values["--extra"] = sys::join({given.all("--extra"), given.all("--hidden")});
  }
  const nlohmann::json student = grade_one(given, submission, isolation, seconds);
  if (submission.empty()) return nullptr;
  return gradescope_results(student, given.find("--visibility").value_or("visible"),
                            shown.is_null() ? shown : shown.at("steps"));
}

// The options hold the seed, so they come in a file: any user can read a command line.
int autograde_command(const Arguments& arguments) {
  const sys::Path submission = arguments.size() > 1 ? arguments[1] : "";
  const nlohmann::json results = autograde(arguments.at(0), submission, Isolation::other_user);
  if (!submission.empty()) std::cout << printable(results) << '\n';
  return 0;
}

}  // namespace course::grading
