#pragma once

#include "commands/command_line.hpp"

namespace course::grading {

int grade_command(const Arguments& arguments);

// Packs a learner's steps as `grade` will look for them.
int submit_command(const Arguments& arguments);

// Makes the autograder's zip.
int gradescope_command(const Arguments& arguments);

// What that zip's scripts call: `autograde OPTIONS_FILE` builds the checks, and with a submission's
// folder after it, prints results.json.
int autograde_command(const Arguments& arguments);

// `job FOLDER` judges one file, in a process of its own: see job.hpp.
int job_command(const Arguments& arguments);

}  // namespace course::grading
