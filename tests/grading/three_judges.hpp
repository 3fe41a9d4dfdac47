// Gives the same files and seed to check, to grade and to Gradescope's autograder.
#pragma once

#include "commands/grade/own_headers.hpp"
#include "support/course.hpp"

namespace course::test {

// A file of tests/grading/01_block_max.
std::string sample_step(const std::string& name);

// `files` are laid out like a workspace. Each judge must give `status` and say `says`, and so must
// `check --from` for the files that grade keeps. All three take `options`.
void expect_one_verdict(const std::string& step, const grading::Sources& files,
                        const std::string& status, const std::string& says = "",
                        const sys::Command& options = {});

}  // namespace course::test
