// The commands of `course`. Each takes the arguments after its name, and gives the exit status.
#pragma once

#include "checker/context.hpp"

namespace course {

int run_command(const Context& context, const Arguments& arguments);
int bench_command(const Context& context, const Arguments& arguments);
int exec_command(const Context& context, const Arguments& arguments);
int test_command(const Context& context, const Arguments& arguments);

// Its context depends on --extra, so it makes its own.
int check_command(const Arguments& arguments);

}  // namespace course
