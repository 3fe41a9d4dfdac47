#pragma once

#include <string>
#include <vector>

namespace course::grading {

int grade_command(const std::vector<std::string>& arguments);

// Makes the autograder's zip.
int gradescope_command(const std::vector<std::string>& arguments);

// What that zip's scripts call: `autograde OPTIONS_FILE` builds the checks, and with a submission's
// folder after it, prints results.json.
int autograde_command(const std::vector<std::string>& arguments);

}  // namespace course::grading
