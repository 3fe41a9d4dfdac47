#include "commands/grade/commands.hpp"
#include "commands/grade/grader.hpp"
#include "commands/grade/results_folder.hpp"
#include "commands/grade/shards.hpp"

namespace course::grading {
namespace {

const sys::Usage& grade_usage() {
  static const sys::Usage usage{
      "course grade", "Grades a class. docs/grading.md has the details.",
      with_assignment_options(
          {{"submissions", "PATH", "A folder or a zip; with --merge, the shards' folders", true},
           {"--out", "DIR", "For the results. A run into the same folder resumes."},
           {"--jobs", "N", "Files to judge at once (default: one for each core)"},
           {"--memory", "MIB", "Address space for each process of a submission (default 4096)"},
           backend_option,
           {"--shard", "I/N", "Grade only the I-th of N parts of the class; needs --seed"},
           {"--merge", "", "Join the results of all shards"},
           {"--no-sandbox", "", "Run the submissions with all of your own rights"}})};
  return usage;
}

// Steps that came from different folders may have different headers of the same name. Such a step
// also gets a folder of its own.
Sources in_one_folder(const Student& student, const Assignment& assignment) {
  Sources all;
  for (const auto& [chapter, step] : assignment.steps) {
    if (student.files.contains(step->id)) all[step->file] = student.files.at(step->id).contents;
  }
  for (const auto& [id, sources] : student.sources) {
    const bool clashes = std::ranges::any_of(sources, [&](const auto& file) {
      return all.contains(file.first) && all.at(file.first) != file.second;
    });
    const sys::Path folder = clashes ? "step-" + id : "";
    for (const auto& [place, contents] : sources) all.emplace(folder / place, contents);
  }
  return all;
}

// The layout of solutions/, for `check --from`, and a folder for each student, for JPlag and MOSS.
void keep_sorted_files(const ResultsFolder& out, const Assignment& assignment,
                       const std::vector<Student>& students) {
  remove_all(out.submissions());
  create_directories(out.submissions());
  for (const auto& [chapter, step] : assignment.steps) {
    sys::write_file(out.skeletons() / step->file, sys::read_file(chapter->skeleton(*step)));
  }
  for (const Student& student : students) {
    for (const auto& [place, contents] : in_one_folder(student, assignment)) {
      sys::write_file(out.submissions() / student.folder / place, contents);
    }
  }
}

void merge_results(const Context& context, const std::vector<std::string>& shards,
                   const ResultsFolder& out) {
  using std::filesystem::copy_options;
  const nlohmann::json grades = merge_shards(shards);
  out.settle_seed(grades.at("seed").get<uint64_t>());
  remove_all(out.submissions());
  for (const sys::Path shard : shards) {
    for (const sys::Path& part : {out.submissions(), out.skeletons(), out.verdicts()}) {
      if (!exists(shard / part.filename())) continue;
      copy(shard / part.filename(), part,
           copy_options::recursive | copy_options::overwrite_existing);
    }
  }
  out.publish(context.installation, grades);
}

Sandbox sandbox_for(const Context& context, const sys::Options& given) {
  Sandbox sandbox{given.has("--no-sandbox") ? Isolation::none : Isolation::bubblewrap,
                  context.backend(given) == Backend::gpu};
  sandbox.memory_mib =
      std::min<uint64_t>(given.count("--memory").value_or(sandbox.memory_mib), 1 << 30);
  const sys::Path& root = context.installation.root;
  for (const sys::Path& secret : std::initializer_list<sys::Path>{
           root / "solutions", root / "chapters", root / "tests", root / "docs", root / "workspace",
           context.cache(), context.installation.helpers, given.text("submissions"),
           given.text("--out"), given.text("--extra")}) {
    if (!secret.empty()) sandbox.hidden.push_back(absolute(secret));
  }
  return sandbox;
}

// Building a chapter's checks takes a while, and most of the course is not handed in at once.
Assignment part_handed_in(Assignment assignment, const std::vector<Student>& students) {
  std::erase_if(assignment.steps, [&](const ChosenStep& chosen) {
    return std::ranges::none_of(students,
                                [&](auto& each) { return each.files.contains(chosen.step->id); });
  });
  return assignment;
}

void grade_class(const Context& context, const sys::Options& given, const ResultsFolder& out) {
  const Assignment assignment = read_assignment(context.catalog, given);
  const Shard shard = parse_shard(given.find("--shard").value_or("1/1"));
  if (shard.count > 1 && !given.has("--seed")) {
    throw sys::UsageError("--shard needs --seed, the same for every shard");
  }
  Conditions conditions = conditions_from(given);
  conditions.sandbox = sandbox_for(context, given);
  const bool on_gpu = conditions.sandbox.with_gpu;
  // Steps that share a GPU would spoil each other's times.
  const size_t jobs = on_gpu ? 1 : given.count("--jobs").value_or(0);

  const Submissions all = sort_class(given.text("submissions"), context.catalog, assignment.steps);
  if (all.students.empty()) {
    throw sys::UsageError(
        fmt::format("no student was found in {}. It should hold a folder or a zip for each, or the "
                    "files as Canvas or Moodle name them.",
                    given.text("submissions")));
  }
  conditions.sandbox.require_working(context.installation);
  conditions.seed = out.settle_seed(given.count("--seed"));

  const std::vector<Student> students = students_of(shard, all.students);
  keep_sorted_files(out, assignment, students);
  build_checks(context, part_handed_in(assignment, students), on_gpu);
  nlohmann::json grades =
      Grader(context, assignment, conditions, out.verdicts()).mark(students, jobs);
  grades["shard"] = shard.index;
  grades["shards"] = shard.count;
  for (const Student& student : all.students) grades["roster"].push_back(student.name);
  grades["unplaced"] = unplaced_json(all.unplaced);
  out.publish(context.installation, grades);
}

}  // namespace

int grade_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(grade_usage(), arguments);
  given.required("submissions");
  const std::vector<std::string> inputs = given.all("submissions");
  const ResultsFolder out(given.required("--out"), inputs);
  const Context context(given.text("--extra"));
  if (given.has("--merge")) {
    merge_results(context, inputs, out);
  } else if (inputs.size() > 1) {
    throw sys::UsageError("give one folder or zip that holds the whole class");
  } else {
    grade_class(context, given, out);
  }
  return 0;
}

}  // namespace course::grading
