#include "commands/grade/grader.hpp"

#include <iostream>
#include <set>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "course/checker.hpp"
#include "course/extra.hpp"
#include "harness/verdict_json.hpp"

namespace course::grading {
namespace {

std::string digest_of_files(const std::vector<sys::Path>& places) {
  std::set<sys::Path> files;
  for (const sys::Path& place : places) {
    if (!is_directory(place)) {
      files.insert(place);
      continue;
    }
    for (const sys::Path& file : std::filesystem::recursive_directory_iterator(place)) {
      if (file.extension() != ".md") files.insert(file);
    }
  }
  std::string digests;
  for (const sys::Path& file : files) {
    if (is_regular_file(file)) digests += sys::digest(sys::read_file(file));
  }
  return sys::digest(digests);
}

// The lengths keep different files from giving the same text.
std::string as_one_text(const Sources& sources) {
  std::string text;
  for (const auto& [place, contents] : sources) {
    text += fmt::format("// {} bytes of {}\n{}\n", contents.size(), place.string(), contents);
  }
  return text;
}

}  // namespace

nlohmann::json blank_grades(const Assignment& assignment, const std::vector<Student>& students) {
  nlohmann::json grades = {{"over_budget", assignment.over_budget_share},
                           {"late_penalty", assignment.late_penalty},
                           {"groups", assignment.groups},
                           {"solutions", nlohmann::json::object()},
                           {"unplaced", nlohmann::json::array()},
                           {"students", nlohmann::json::array()}};
  double most = 0;
  for (const auto& [chapter, step] : assignment.steps) {
    most += assignment.points.at(step->id);
    grades["steps"].push_back(
        {{"id", step->id}, {"title", step->title}, {"max_score", assignment.points.at(step->id)}});
  }
  grades["max_score"] = to_hundredths(most);
  for (const Student& student : students) {
    grades["students"].push_back(student_report(student, assignment, {}));
  }
  return grades;
}

void build_checks(const Context& context, const Assignment& assignment, bool on_gpu) {
  std::set<std::string> targets;
  for (const ChosenStep& chosen : assignment.steps) {
    const ChapterInfo& chapter = *chosen.chapter;
    for (const std::string& target : targets_for_checking(chapter, on_gpu)) targets.insert(target);
    if (on_gpu && exists(context.installation.root / "chapters" / chapter.name)) {
      targets.insert(chapter.name);
    }
  }
  if (!targets.empty()) context.installation.build({targets.begin(), targets.end()});
  for (const ChosenStep& chosen : assignment.steps) {
    build_extra_checks(context.installation, *chosen.chapter);
  }
}

Grader::Grader(const Context& context, const Assignment& assignment, Conditions conditions,
               sys::Path memory)
    : context_(context),
      assignment_(assignment),
      conditions_(std::move(conditions)),
      memory_(std::move(memory)) {
  conditions_.by_groups = !assignment.groups.empty();
  const Installation& installation = context.installation;
  std::vector<sys::Path> machinery = {installation.root / "common/support",
                                      installation.toolchain.emulator_folder / "include",
                                      installation.toolchain.compiler, "/proc/self/exe"};
  for (const std::string& word : installation.runner_link_line(Backend::emulator)) {
    if (word.starts_with('/')) machinery.emplace_back(word);
  }
  if (asks_nvcc()) machinery.emplace_back(installation.nvcc.front());
  const Sandbox& sandbox = conditions_.sandbox;
  const std::string shared =
      fmt::format("{} {} {:g} {} {:d}{}{:d}", digest_of_files(machinery), conditions_.seed,
                  conditions_.seconds_per_call, sandbox.memory_mib, sandbox.with_gpu,
                  static_cast<int>(sandbox.isolation), conditions_.by_groups);
  std::map<const ChapterInfo*, std::string> chapters;
  for (const auto& [chapter, step] : assignment.steps) {
    std::string& own = chapters[chapter];
    if (own.empty()) own = digest_of_files({chapter->folder, chapter->checks});
    fingerprints_[step] = shared + own + step->id;
  }
}

bool Grader::asks_nvcc() const {
  return (conditions_.with_nvcc || conditions_.sandbox.with_gpu) &&
         !context_.installation.nvcc.empty();
}

std::string Grader::record_of(const Work& work) const {
  return memory_ / sys::digest(fingerprints_.at(work.first) + as_one_text(work.second));
}

nlohmann::json Grader::recall_or_judge(const Work& work, bool& recalled) const {
  const auto& [step, sources] = work;
  const std::string source = as_one_text(sources);
  // The digest only finds the record. A file made to share another's digest gains nothing.
  const std::string record = record_of(work);
  recalled = std::filesystem::exists(record + ".json") && std::filesystem::exists(record + ".cu") &&
             sys::read_file(record + ".cu") == source;
  if (recalled) return nlohmann::json::parse(sys::read_file(record + ".json"));

  nlohmann::json result;
  try {
    result = run_job(conditions_, *step, sources);
  } catch (const std::runtime_error& error) {
    // The cause may lie with the machine, so the next run tries again.
    result = step_json(*step, {Status::crashed, error.what()});
    result["doubts"].push_back(
        {{"reason", "not judged"}, {"detail", "the judging failed; grade again"}});
    return result;
  }
  if (!std::filesystem::exists(record + ".json")) {
    sys::write_file(record + ".cu", source);
    sys::write_file(record + ".json", printable(result));
  }
  return result;
}

void Grader::judge_all(const std::vector<Work>& files, size_t jobs) {
  std::vector<std::pair<const Work, nlohmann::json>*> fresh;
  for (const Work& work : files) {
    if (const auto [entry, is_new] = results_.try_emplace(work); is_new) fresh.push_back(&*entry);
  }
  std::vector<char> was_recalled(fresh.size());
  sys::in_parallel(
      fresh.size(), jobs,
      [&](size_t index) {
        bool recalled = false;
        fresh[index]->second = recall_or_judge(fresh[index]->first, recalled);
        was_recalled[index] = static_cast<char>(recalled);
      },
      [&](size_t index) {
        if (was_recalled[index] != 0) return;
        const auto& [work, result] = *fresh[index];
        std::cerr << fmt::format("[{}/{}] judged {}: {}\n", index + 1, fresh.size(), work.first->id,
                                 result.value("status", ""));
      });
}

nlohmann::json Grader::mark(const std::vector<Student>& students, size_t jobs) {
  // A private step's solution may have headers of its own too.
  const Student instructor =
      exists(context_.solutions())
          ? sort_student(context_.solutions(), context_.catalog, assignment_.steps)
          : Student{};
  std::vector<Work> solutions;
  std::vector<Work> files;
  for (const auto& [chapter, step] : assignment_.steps) {
    const size_t before = files.size();
    for (const Student& student : students) {
      const auto file = student.sources.find(step->id);
      if (file != student.sources.end()) files.emplace_back(step, file->second);
    }
    if (files.size() > before && instructor.sources.contains(step->id)) {
      solutions.emplace_back(step, instructor.sources.at(step->id));
    }
  }

  if (!solutions.empty()) std::cerr << "The solutions:\n";
  judge_all(solutions, jobs);
  for (const Work& solution : solutions) {
    const nlohmann::json& result = results_.at(solution);
    if (result["status"] == name_of(Status::passed)) continue;
    std::filesystem::remove(record_of(solution) + ".json");
    throw std::runtime_error(
        fmt::format("nobody is graded, since the solution of step {} does not pass here ({}):\n{}",
                    solution.first->id, result.value("status", ""), result.value("message", "")));
  }
  std::cerr << "The students' files:\n";
  judge_all(files, jobs);

  nlohmann::json grades = blank_grades(assignment_, {});
  grades.update(
      {{"backend", name_of(conditions_.sandbox.with_gpu ? Backend::gpu : Backend::emulator)},
       {"seed", conditions_.seed},
       {"nvcc", asks_nvcc()},
       {"sandbox", conditions_.sandbox.isolation == Isolation::bubblewrap}});
  for (const Work& solution : solutions) {
    nlohmann::json& result = grades["solutions"][solution.first->id] = results_.at(solution);
    result["tokens"] = digest_of_tokens(solution.second);
  }
  for (const Student& student : students) {
    Results results;
    for (const auto& [chapter, step] : assignment_.steps) {
      const auto file = student.sources.find(step->id);
      if (file != student.sources.end()) results[step->id] = results_.at({step, file->second});
    }
    grades["students"].push_back(student_report(student, assignment_, results));
  }
  return grades;
}

}  // namespace course::grading
