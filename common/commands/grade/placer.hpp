// Chooses among one student's uploads.
#pragma once

#include "commands/grade/step_match.hpp"
#include "commands/grade/submissions.hpp"

namespace course::grading {

// Gives the student a file and its headers for each graded step, and the reason for all that is
// left.
void place_uploads(Student& student, const std::vector<const Upload*>& uploads,
                   const StepMatcher& matcher);

// With one line in place of many files that have the same reason.
std::vector<Unplaced> summed_up(const std::vector<Unplaced>& files);

}  // namespace course::grading
