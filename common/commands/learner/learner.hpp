// What progress, watch, hint and reset share.
#pragma once

#include "commands/commands.hpp"
#include "course/context.hpp"
#include "course/progress.hpp"

namespace course {

// The text of the README.md. A private chapter may have none.
std::string lesson_of(const ChapterInfo& chapter);

// The step's name, where its lesson is, and which file to open.
std::string directions(const Progress& progress, const ChosenStep& chosen);

// Prints the hints seen so far, and one more.
void reveal_hint(const Progress& progress, const ChosenStep& chosen);

}  // namespace course
