// Turns one step file into an object for a chapter's executable, or into a process of its own.
#pragma once

#include "course/installation.hpp"
#include "harness/step.hpp"

namespace course {

struct StepSource {
  Step step;
  sys::Path chapter_folder;  // with steps.hpp and given/
  sys::Path file;            // a skeleton, a solution or a learner's version
};

// Where the step's host functions are declared. An instructor's chapter may have only steps.hpp.
sys::Path header_of(const Step& step, const sys::Path& chapter_folder);

// Beside `object` it leaves a file that lists the headers used: see dependency_file.
emu::Built compile_step(const Installation& installation, const StepSource& source, Backend backend,
                        const sys::Path& object, bool warnings_are_errors = false);

// The first half of compile_step, for when only the compiler's answer is wanted. It makes no
// `object`, only files beside it.
emu::Built compile_unsealed(const Installation& installation, const StepSource& source,
                            Backend backend, const sys::Path& object,
                            bool warnings_are_errors = false);

sys::Path dependency_file(const sys::Path& object);

// The source and the headers of a compiled step, without the system's.
std::vector<sys::Path> dependencies_of(const sys::Path& object);

emu::Built link_runner(const Installation& installation, const StepSource& source, Backend backend,
                       const sys::Path& object, const sys::Path& runner);

}  // namespace course
