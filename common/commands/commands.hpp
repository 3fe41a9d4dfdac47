// The commands. Each takes the arguments after its name, and gives the exit status.
#pragma once

#include "commands/command_line.hpp"

namespace course {

// In `course`.
int run_command(const Arguments& arguments);
int bench_command(const Arguments& arguments);
int check_command(const Arguments& arguments);
int exec_command(const Arguments& arguments);
int test_command(const Arguments& arguments);
int progress_command(const Arguments& arguments);
int watch_command(const Arguments& arguments);
int hint_command(const Arguments& arguments);
int reset_command(const Arguments& arguments);
int compile_command(const Arguments& arguments);  // for CMake

// In `course-tools`. Those for grading are in grade/commands.hpp.
int trace_command(const Arguments& arguments);
int book_command(const Arguments& arguments);
int figures_command(const Arguments& arguments);
int init_command(const Arguments& arguments);
int new_command(const Arguments& arguments);

}  // namespace course
