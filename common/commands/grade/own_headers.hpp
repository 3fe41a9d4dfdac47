// The student's own files that a step file includes.
#pragma once

#include "commands/grade/archive.hpp"
#include "course/catalog.hpp"

namespace course::grading {

// Contents by their place in a folder that is laid out like solutions/. No place leads out of it.
using Sources = std::map<sys::Path, std::string>;

struct StepSources {
  Sources sources;                           // the step file and its headers
  std::map<sys::Path, std::string> reasons;  // by upload: why it is left out, or "" if it is taken
  const Upload* unreadable = nullptr;        // one of the headers, if it cannot be read
};

// `uploads` are those of the same student that may be used.
StepSources gather_sources(const Upload& step_file, const ChosenStep& chosen,
                           const std::vector<const Upload*>& uploads);

}  // namespace course::grading
