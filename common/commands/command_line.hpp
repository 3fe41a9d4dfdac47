// What the commands' command lines have in common.
#pragma once

#include "harness/run_options.hpp"

namespace course {

using Arguments = std::vector<std::string>;
using CommandFunction = int (*)(const Arguments& arguments);  // gives the exit status

inline const sys::Option extra_option = {
    "--extra", "DIR", "Add private steps and cases from DIR, laid out like the repository", true};
inline const sys::Option timeout_option = {"--timeout", "SECONDS",
                                           "For one call of a step (default 10)"};
inline const sys::Option no_nvcc_option = {"--no-nvcc", "",
                                           "Do not compile with nvcc after the emulator passes"};
inline const sys::Option no_compare_option = {
    "--no-compare", "", "Do not show counts, estimates and times after a pass"};

// Makes --device the chosen card, in this process and in those that it starts.
void choose_card(const sys::Options& given);

// `more`, followed by --mine, --solutions, --from and --backend.
std::vector<sys::Option> with_step_options(std::vector<sys::Option> more);

// The values of -I and -D, as a compiler takes them.
Arguments preprocessor_flags(const sys::Options& given);

// Those of `options` that were given, as arguments for another command.
Arguments passed_on(const std::vector<sys::Option>& options, const sys::Options& given);

// A command's own arguments, and those after "--" for the program that it runs.
Arguments before_dashes(const Arguments& arguments);
Arguments after_dashes(const Arguments& arguments);

// Runs a command's main function, and turns an exception into a message and exit status 2.
int guarded_main(int argc, char** argv, CommandFunction command);

}  // namespace course
