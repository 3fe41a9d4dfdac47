// What needs a human.
#pragma once

#include <nlohmann/json.hpp>

#include "commands/grade/marks/gradebook.hpp"

namespace course::grading {

// The reasons that concern the roster.
inline const std::string no_submission = "no submission";
inline const std::string not_on_roster = "not on the roster";
inline const std::string takes_no_mark = "takes no mark";

// Adds the rows of review.csv as "review", and to each student whether the mark is "held" back from
// the upload. The state of a row is "held", "open" if it holds nothing back, or "settled" by an
// override.
void add_review(nlohmann::json& grades, const std::optional<Gradebook>& gradebook);

}  // namespace course::grading
