// The learner's loop. Each command takes the arguments after its name, and gives the exit status.
#pragma once

#include "checker/context.hpp"
#include "checker/progress.hpp"

namespace course {

int progress_command(const Arguments& arguments);
int watch_command(const Arguments& arguments);
int hint_command(const Arguments& arguments);
int reset_command(const Arguments& arguments);

// The text of the README.md. A private chapter may have none.
std::string lesson_of(const ChapterInfo& chapter);

// The step's name, where its lesson is, and which file to open.
std::string directions(const Progress& progress, const ChosenStep& chosen);

// Prints the hints seen so far, and one more.
void reveal_hint(const Progress& progress, const ChosenStep& chosen);

}  // namespace course
