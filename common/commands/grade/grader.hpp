// Judges the files of a class, each distinct one once, and remembers the verdicts on the disk.
#pragma once

#include "commands/grade/job.hpp"
#include "commands/grade/student_report.hpp"

namespace course::grading {

// Brings the checks of the assignment's chapters up to date.
void build_checks(const Context& context, const Assignment& assignment, bool on_gpu);

// The parts of grades.json that do not depend on a verdict, as if nothing had been handed in.
nlohmann::json blank_grades(const Assignment& assignment, const std::vector<Student>& students);

class Grader {
 public:
  Grader(const Context& context, const Assignment& assignment, Conditions conditions,
         sys::Path memory);

  // The contents of grades.json, for settle_marks to finish. Throws if a solution fails here, for
  // then any file might.
  nlohmann::json mark(const std::vector<Student>& students, size_t jobs);

 private:
  using Work = std::pair<const Step*, Sources>;

  bool asks_nvcc() const;
  void judge_all(const std::vector<Work>& files, size_t jobs);
  std::string record_of(const Work& work) const;
  nlohmann::json recall_or_judge(const Work& work, bool& recalled) const;

  const Context& context_;
  const Assignment& assignment_;
  Conditions conditions_;
  sys::Path memory_;
  std::map<const Step*, std::string> fingerprints_;  // of all but the files that decides a verdict
  std::map<Work, nlohmann::json> results_;
};

}  // namespace course::grading
