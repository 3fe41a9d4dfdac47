// An instructor's private folder, laid out like the repository: chapters/, solutions/ and tests/.
#pragma once

#include "course/catalog.hpp"

namespace course {

// A folder in `cache` whose chapters/ holds each chapter that `extra` touches, with the private
// files laid over the course's, and whose solutions/ holds both sets of solutions. A private
// steps.hpp is appended to the chapter's. The folder's name changes whenever its contents do.
sys::Path merge_extra(const Installation& installation, const sys::Path& extra,
                      const sys::Path& cache);

// Compiles the checks of a merged chapter, unless they are up to date. CMake builds all others.
void build_extra_checks(const Installation& installation, const ChapterInfo& chapter);

}  // namespace course
