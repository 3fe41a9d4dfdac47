#include <iostream>

#include "commands/grade/commands.hpp"
#include "commands/grade/grader.hpp"
#include "commands/grade/machine.hpp"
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
           {"--roster", "FILE", "Canvas's gradebook or Moodle's grading worksheet, for upload.csv"},
           {"--assignment", "NAME", "The roster's column to fill, if it has several"},
           {"--overrides", "FILE",
            "Your own marks and comments: a CSV of student, step, score, comment"},
           {"--jobs", "N", "Files to judge at once (default: as the cores and the memory allow)"},
           {"--memory", "MIB", "Address space for each process of a submission (default 4096)"},
           backend_option,
           {"--shard", "I/N", "Grade only the I-th of N parts of the class; needs --seed"},
           {"--merge", "", "Join the results of all shards"},
           {"--no-sandbox", "", "Run the submissions with all of your own rights"}})};
  return usage;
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
    for (const auto& [place, contents] : in_one_folder(student, assignment.steps)) {
      sys::write_file(out.submissions() / student.folder / place, contents);
    }
  }
}

// Overrides that were given to an earlier run stay in force until others are given.
Paperwork read_paperwork(const sys::Options& given, const std::vector<std::string>& earlier_runs) {
  Paperwork papers;
  if (given.has("--roster")) {
    papers.gradebook.emplace(given.text("--roster"), given.text("--assignment"));
  } else if (given.has("--assignment")) {
    throw sys::UsageError("--assignment names a column of the --roster, which is missing");
  }
  std::optional<std::string> file = given.find("--overrides");
  for (const std::string& folder : earlier_runs) {
    if (!file && exists(kept_overrides(folder))) file = kept_overrides(folder);
  }
  if (file) papers.overrides = read_overrides(*file);
  return papers;
}

void merge_results(const Context& context, const sys::Options& given, const ResultsFolder& out) {
  using std::filesystem::copy_options;
  const std::vector<std::string> shards = given.all("submissions");
  const Paperwork papers = read_paperwork(given, sys::join({{given.text("--out")}, shards}));
  const nlohmann::json grades = settle_marks(merge_shards(shards), papers);
  out.settle_seed(grades.at("seed").get<uint64_t>());
  remove_all(out.submissions());
  for (const sys::Path shard : shards) {
    for (const sys::Path& part : {out.submissions(), out.skeletons(), out.verdicts()}) {
      if (!exists(shard / part.filename())) continue;
      copy(shard / part.filename(), part,
           copy_options::recursive | copy_options::overwrite_existing);
    }
  }
  out.publish(context.installation, grades, papers);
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
           given.text("--out"), given.text("--roster"), given.text("--overrides")}) {
    if (!secret.empty()) sandbox.hidden.push_back(absolute(secret));
  }
  for (const sys::Path extra : given.all("--extra")) sandbox.hidden.push_back(absolute(extra));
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

size_t jobs_for(const Sandbox& sandbox, const sys::Options& given) {
  if (sandbox.with_gpu) return 1;  // steps that share a GPU would spoil each other's times
  if (const uint64_t jobs = given.count("--jobs").value_or(0); jobs != 0) return jobs;
  const uint64_t memory = available_memory_mib();
  const size_t jobs = jobs_that_fit(usable_cores(), memory, sandbox.memory_mib);
  if (jobs < usable_cores()) {
    std::cerr << fmt::format(
        "Judging {} at once, since {} MiB of memory are free and each may take {}. --jobs changes "
        "that.\n",
        sys::counted(jobs, "file"), memory, sandbox.memory_mib);
  }
  return jobs;
}

void grade_class(const Context& context, const sys::Options& given, const ResultsFolder& out) {
  const Assignment assignment = read_assignment(context.catalog, given);
  const Shard shard = parse_shard(given.find("--shard").value_or("1/1"));
  if (shard.count > 1 && !given.has("--seed")) {
    throw sys::UsageError("--shard needs --seed, the same for every shard");
  }
  if (shard.count > 1 && (given.has("--roster") || given.has("--overrides"))) {
    throw sys::UsageError("--roster and --overrides are for the whole class: give them to --merge");
  }
  const Paperwork papers =
      shard.count > 1 ? Paperwork{} : read_paperwork(given, {given.text("--out")});
  Conditions conditions = conditions_from(given);
  conditions.sandbox = sandbox_for(context, given);
  const bool on_gpu = conditions.sandbox.with_gpu;

  const Submissions all = sort_class(given.text("submissions"), context.catalog, assignment.steps);
  if (all.students.empty()) {
    throw sys::UsageError(
        fmt::format("no student was found in {}. It should hold a folder or a zip for each, or the "
                    "files as Canvas or Moodle name them.",
                    given.text("submissions")));
  }
  settle_marks(blank_grades(assignment, all.students), papers);  // to refuse a mistake early
  conditions.sandbox.require_working(context.installation);
  conditions.seed = out.settle_seed(given.count("--seed"));

  const std::vector<Student> students = students_of(shard, all.students);
  keep_sorted_files(out, assignment, students);
  build_checks(context, part_handed_in(assignment, students), on_gpu);
  nlohmann::json grades = Grader(context, assignment, conditions, out.verdicts())
                              .mark(students, jobs_for(conditions.sandbox, given));
  grades["shard"] = shard.index;
  grades["shards"] = shard.count;
  for (const Student& student : all.students) grades["roster"].push_back(student.name);
  grades["unplaced"] = unplaced_json(all.unplaced);
  out.publish(context.installation, settle_marks(grades, papers), papers);
}

}  // namespace

int grade_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(grade_usage(), arguments);
  given.required("submissions");
  const std::vector<std::string> inputs = given.all("submissions");
  const ResultsFolder out(given.required("--out"), inputs);
  const Context context(given.all("--extra"));
  if (given.has("--merge")) {
    merge_results(context, given, out);
  } else if (inputs.size() > 1) {
    throw sys::UsageError("give one folder or zip that holds the whole class");
  } else {
    grade_class(context, given, out);
  }
  return 0;
}

}  // namespace course::grading
