#include <iostream>
#include <iterator>

#include "commands/grade/commands.hpp"
#include "commands/grade/grader.hpp"
#include "commands/grade/reports.hpp"
#include "harness/verdict_json.hpp"

namespace course::grading {
namespace {

using ZipContents = std::map<sys::Path, std::string>;

// Lessons are left out: they show the solutions.
void pack_folder(ZipContents& zip, const sys::Path& folder, const sys::Path& place) {
  if (!is_directory(folder)) return;
  for (const sys::Path& file : std::filesystem::recursive_directory_iterator(folder)) {
    if (is_regular_file(file) && file.extension() != ".md" && file.filename() != "variants.json") {
      zip[place / file.lexically_relative(folder)] = sys::read_file(file);
    }
  }
}

ZipContents sources_for(const Context& context, const Assignment& assignment,
                        const sys::Path& extra) {
  const sys::Path& root = context.installation.root;
  if (!exists(root / "CMakeLists.txt")) {
    throw sys::UsageError("the autograder is made from the sources, so run this in a clone");
  }
  ZipContents zip;
  for (const char* file : {"CMakeLists.txt", "CMakePresets.json", "LICENSE"}) {
    if (exists(root / file)) zip[sys::Path("course") / file] = sys::read_file(root / file);
  }
  pack_folder(zip, root / "common", "course/common");
  for (const ChosenStep& chosen : assignment.steps) {
    for (const sys::Path part : {"chapters", "tests"}) {
      const sys::Path folder = part / chosen.chapter->name;
      pack_folder(zip, root / folder, "course" / folder);
      if (!extra.empty()) pack_folder(zip, extra / folder, "extra" / folder);
    }
  }
  return zip;
}

}  // namespace

nlohmann::json gradescope_results(const nlohmann::json& student) {
  nlohmann::json results = {{"score", student.at("score")}, {"output", ""}};
  for (const nlohmann::json& step : student.at("steps")) {
    const std::string status = step.at("status");
    results["tests"].push_back(
        {{"name", step.at("title")},
         {"number", step.at("id")},
         {"score", step.at("score")},
         {"max_score", step.at("max_score")},
         {"status", status == name_of(Status::passed) ? "passed" : "failed"},
         {"output",
          fmt::format("{}\n{}{}", status, step.value("message", ""), unchecked_line(step))}});
  }
  constexpr size_t most_lines = 100;
  const nlohmann::json& unplaced = student.at("unplaced");
  std::string notes;
  for (size_t index = 0; index < std::min(unplaced.size(), most_lines); ++index) {
    notes += fmt::format("Not graded: {}: {}\n", unplaced[index].value("path", ""),
                         unplaced[index].value("reason", ""));
  }
  if (unplaced.size() > most_lines)
    notes += fmt::format("and {} more\n", unplaced.size() - most_lines);
  results["output"] = notes;
  // Gradescope would otherwise read a student's text as HTML.
  results["output_format"] = results["test_output_format"] = "text";
  return results;
}

int gradescope_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(
      {"course gradescope", "Makes an autograder to upload to Gradescope.",
       with_assignment_options({{"--out", "FILE", "The default is autograder.zip"}})},
      arguments);
  given.required("--steps");
  const Context context(given.text("--extra"));
  const Assignment assignment = read_assignment(context.catalog, given);
  ZipContents zip = sources_for(context, assignment, given.text("--extra"));

  nlohmann::json points = {{"over_budget", assignment.over_budget_share}};
  std::string steps;
  for (const ChosenStep& chosen : assignment.steps) {
    points[chosen.step->id] = assignment.points.at(chosen.step->id);
    steps += (steps.empty() ? "" : ",") + chosen.step->id;
  }
  const uint64_t seed = given.count("--seed").value_or(secret_seed());
  const bool has_extra =
      std::ranges::any_of(assignment.steps, [](auto& each) { return each.chapter->is_extra; });
  zip["points.json"] = printable(points) + '\n';
  zip["options"] =
      fmt::format("--steps {} --points points.json --seed {} --timeout {:g}{}{}\n", steps, seed,
                  conditions_from(given).seconds_per_call, has_extra ? " --extra extra" : "",
                  given.has("--no-nvcc") ? " --no-nvcc" : "");
  for (const char* script : {"setup.sh", "run_autograder"}) {
    zip[script] = zip.at(sys::Path("course/common/commands/grade/assets") / script);
  }
  const sys::Path file = given.find("--out").value_or("autograder.zip");
  write_zip(file, zip);
  std::cout << "Wrote " << file.string() << " for steps " << steps << ", with the secret seed "
            << seed << ".\n";
  return 0;
}

int autograde_command(const Arguments& arguments) {
  // The options hold the seed, so they come in a file: any user can read a command line.
  std::istringstream words(sys::read_file(arguments.at(0)));
  const sys::Options given =
      sys::parse_options({"course-tools autograde", "", with_assignment_options({})},
                         {std::istream_iterator<std::string>(words), {}});
  const Context context(given.text("--extra"));
  const Assignment assignment = read_assignment(context.catalog, given);
  if (arguments.size() == 1) {
    build_checks(context, assignment, false);
    return 0;
  }

  constexpr double seconds_in_all = 540;  // Gradescope stops after ten minutes
  const Student student = sort_student(arguments[1], context.catalog, assignment.steps);
  Conditions conditions = conditions_from(given);
  conditions.sandbox.isolation = Isolation::other_user;
  conditions.seconds_per_file =
      seconds_in_all / static_cast<double>(std::max<size_t>(student.files.size(), 1));
  const sys::TemporaryFolder verdicts;
  const nlohmann::json grades =
      Grader(context, assignment, conditions, verdicts.path()).mark({student}, 1);
  std::cout << printable(gradescope_results(grades.at("students").front())) << '\n';
  return 0;
}

}  // namespace course::grading
