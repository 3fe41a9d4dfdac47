// Where the projections of steps come from. Those of a chapter's numbered solutions and of its
// peers take minutes to compile, so they are kept in its harness/estimates.json.
#pragma once

#include "course/catalog.hpp"
#include "harness/plan.hpp"

namespace course {

// Of a step that `runner` runs on the emulator. Empty if it gives wrong answers.
std::vector<Projection> project_step(const ChosenStep& chosen, const sys::Command& runner);

// Builds the file first.
std::vector<Projection> project_file(const Installation& installation, const ChosenStep& chosen,
                                     const sys::Path& file);

Projections recorded_projections(const ChapterInfo& chapter);

// What harness/estimates.json should hold.
Projections project_chapter(const Installation& installation, const ChapterInfo& chapter);

}  // namespace course
