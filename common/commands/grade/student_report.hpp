// A student's entry in grades.json, before any penalty or override.
#pragma once

#include "commands/grade/assignment.hpp"
#include "commands/grade/submissions.hpp"

namespace course::grading {

using Results = std::map<std::string, nlohmann::json>;  // what run_job gave, by the step's id

// A step without a result counts as not handed in.
nlohmann::json student_report(const Student& student, const Assignment& assignment,
                              const Results& results);

nlohmann::json unplaced_json(const std::vector<Unplaced>& files);

// The same for files that differ only in comments and white space.
std::string digest_of_tokens(const Sources& sources);

}  // namespace course::grading
