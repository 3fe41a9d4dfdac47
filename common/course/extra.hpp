// An instructor's private folder, laid out like the repository: chapters/, solutions/ and tests/.
#pragma once

#include "course/catalog.hpp"

namespace course {

// A folder in `cache` whose chapters/ holds each chapter that the `extras` touch, with their files
// laid over the course's in turn, and whose solutions/ holds all solutions. A private steps.hpp is
// appended to the chapter's, and each folder's cases go into tests/CHAPTER/private*/. The folder's
// name changes whenever its contents do.
sys::Path merge_extra(const Installation& installation, const std::vector<std::string>& extras,
                      const sys::Path& cache);

// A chapter's folder in tests/, and the folders of private cases in it.
std::vector<sys::Path> folders_of_cases(const sys::Path& tests);

// Compiles the checks of a merged chapter, unless they are up to date. CMake builds all others.
void build_extra_checks(const Installation& installation, const ChapterInfo& chapter);

}  // namespace course
