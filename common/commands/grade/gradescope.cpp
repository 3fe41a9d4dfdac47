#include <iostream>

#include "commands/grade/autograder.hpp"
#include "commands/grade/commands.hpp"
#include "commands/grade/grader.hpp"
#include "harness/verdict_json.hpp"

namespace course::grading {
namespace {

using ZipContents = std::map<sys::Path, std::string>;

// Lessons and the tests' other versions of each step are left out: they show the solutions.
void pack_folder(ZipContents& zip, const sys::Path& folder, const sys::Path& place) {
  if (!is_directory(folder)) return;
  for (const sys::Path& file : std::filesystem::recursive_directory_iterator(folder)) {
    const sys::Path top = *file.lexically_relative(folder).begin();
    const bool is_version = top == "variants.json" || top == "honest" || top == "wrong";
    if (is_regular_file(file) && file.extension() != ".md" && !is_version) {
      zip[place / file.lexically_relative(folder)] = sys::read_file(file);
    }
  }
}

void pack_chapters(ZipContents& zip, const sys::Path& root, const sys::Path& place,
                   const Assignment& assignment) {
  for (const ChosenStep& chosen : assignment.steps) {
    for (const sys::Path part : {"chapters", "tests"}) {
      pack_folder(zip, root / part / chosen.chapter->name, place / part / chosen.chapter->name);
    }
  }
}

ZipContents sources_for(const Context& context, const Assignment& assignment) {
  const sys::Path& root = context.installation.root;
  if (!exists(root / "CMakeLists.txt")) {
    throw sys::UsageError("the autograder is made from the sources, so run this in a clone");
  }
  ZipContents zip;
  for (const char* file : {"CMakeLists.txt", "CMakePresets.json", "LICENSE"}) {
    if (exists(root / file)) zip[sys::Path("course") / file] = sys::read_file(root / file);
  }
  pack_folder(zip, root / "common", "course/common");
  pack_chapters(zip, root, "course", assignment);
  for (const char* script : {"setup.sh", "run_autograder"}) {
    zip[script] = zip.at(sys::Path("course/common/commands/grade/assets") / script);
  }
  return zip;
}

// Gives the options that name the packed folders.
std::string pack_private_folders(ZipContents& zip, const sys::Options& given,
                                 const Assignment& assignment) {
  std::string options;
  unsigned number = 0;
  for (const std::string kind : {"extra", "hidden"}) {
    for (const std::string& folder : given.all("--" + kind)) {
      const std::string place = fmt::format("{}{}", kind, ++number);
      const size_t before = zip.size();
      pack_chapters(zip, folder, place, assignment);
      if (zip.size() > before) {
        options += fmt::format(" --{} {}", kind, place);
      } else if (kind == "hidden") {
        throw sys::UsageError(fmt::format("--hidden {} has no cases for these steps", folder));
      }
    }
  }
  return options;
}

// The checks are this copy's, built from the same sources. All else is taken from the zip.
void prove_full_marks(const ZipContents& zip, const Context& context,
                      const Assignment& assignment) {
  const Student instructor =
      exists(context.solutions())
          ? sort_student(context.solutions(), context.catalog, assignment.steps)
          : Student{};
  const sys::TemporaryFolder trial;
  for (const auto& [chapter, step] : assignment.steps) {
    if (instructor.files.contains(step->id)) continue;
    throw sys::UsageError(
        fmt::format("step {} has no solution to try the autograder with. Add solutions/{}.",
                    step->id, step->file));
  }
  for (const auto& [place, contents] : in_one_folder(instructor, assignment.steps)) {
    sys::write_file(trial / "submission" / place, contents);
  }
  for (const auto& [place, contents] : zip) {
    if (*place.begin() != "course") sys::write_file(trial / "source" / place, contents);
  }
  autograde(trial / "source/options", "", Isolation::none);
  const nlohmann::json results =
      autograde(trial / "source/options", trial / "submission", Isolation::none);
  for (const nlohmann::json& test : results.at("tests")) {
    if (test.at("status") == "passed" &&
        test.value("score", 0.0) == to_hundredths(test.value("max_score", 0.0)))
      continue;
    throw std::runtime_error(
        fmt::format("no zip is made, since the solution of step {} does not get full marks: {}",
                    test.value("number", ""), test.value("output", "")));
  }
  std::cout << fmt::format("The solutions get full marks with it: {:g} points.\n",
                           results.value("score", 0.0));
}

}  // namespace

int gradescope_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(
      {"course gradescope",
       "Makes an autograder to upload to Gradescope, and tries it on the solutions.",
       with_autograder_options({{"--out", "FILE", "The default is autograder.zip"}})},
      arguments);
  given.required("--steps");
  const Context context(given.all("--extra"));
  const Assignment assignment = read_assignment(context.catalog, given);
  ZipContents zip = sources_for(context, assignment);

  std::string steps;
  for (const ChosenStep& chosen : assignment.steps)
    steps += (steps.empty() ? "" : ",") + chosen.step->id;
  const uint64_t seed = given.count("--seed").value_or(secret_seed());
  const std::string folders = pack_private_folders(zip, given, assignment);
  zip["points.json"] = printable(assignment.as_points_file()) + '\n';
  zip["options"] = fmt::format(
      "--steps {} --points points.json --seed {} --timeout {:g} --visibility {}{}{}\n", steps, seed,
      conditions_from(given).seconds_per_call, given.find("--visibility").value_or("visible"),
      folders, given.has("--no-nvcc") ? " --no-nvcc" : "");
  prove_full_marks(zip, context, assignment);
  const sys::Path file = given.find("--out").value_or("autograder.zip");
  write_zip(file, zip);
  std::cout << "Wrote " << file.string() << " for steps " << steps << ", with the secret seed "
            << seed << ".\n";
  return 0;
}

}  // namespace course::grading
