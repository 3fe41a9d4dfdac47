#include "grading/classes.hpp"

#include "commands/grade/grader.hpp"
#include "harness/verdict_json.hpp"

namespace course::test {

static grading::Submissions sorted_for(const Files& files, const std::string& steps) {
  const Shell shell;
  return grading::sort_class(shell.write("class.zip", zipped(files)), context().catalog,
                             grading::steps_listed(context().catalog, steps));
}

std::string zipped(const Files& files) {
  const sys::TemporaryFolder folder;
  grading::write_zip(folder / "files.zip", files);
  return sys::read_file(folder / "files.zip");
}

std::string tree_file(const std::string& word) { return "void max_tree() { '" + word + "'; }\n"; }

grading::Submissions sorted_class(const Files& files) { return sorted_for(files, "1.1,1.2"); }

nlohmann::json judged_class(const Files& files) {
  const grading::Assignment assignment{context().catalog.choose("1.2"), {{"1.2", 10}}, 0.5, 0.2};
  const Step& step = *assignment.steps[0].step;
  const grading::Submissions all = sorted_for(files, "1.2");
  nlohmann::json grades = grading::blank_grades(assignment, {});
  grades.update(
      {{"backend", "emulator"}, {"shards", 1}, {"unplaced", grading::unplaced_json(all.unplaced)}});
  grades["solutions"]["1.2"]["tokens"] =
      grading::digest_of_tokens({{"", tree_file("passed as published")}});
  for (const grading::Student& student : all.students) {
    grading::Results results;
    if (student.files.contains("1.2")) {
      const std::string& source = student.files.at("1.2").contents;
      const size_t word = source.find('\'') + 1;
      results["1.2"] = step_json(
          step, {status_named(source.substr(word, source.find_first_of(" '", word) - word))});
    }
    grades["students"].push_back(grading::student_report(student, assignment, results));
  }
  return grades;
}

grading::Paperwork papers_of(const std::string& roster, const std::string& overrides,
                             const std::string& assignment) {
  const Shell shell;
  grading::Paperwork papers;
  if (!roster.empty()) papers.gradebook.emplace(shell.write("roster.csv", roster), assignment);
  if (!overrides.empty())
    papers.overrides = grading::read_overrides(shell.write("own.csv", overrides));
  return papers;
}

}  // namespace course::test
