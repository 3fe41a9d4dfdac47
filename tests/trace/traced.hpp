#pragma once

#include "support/course.hpp"

namespace course::test {

inline const std::string known_program = COURSE_SOURCE_DIR "/tests/trace/known.cu";

// Runs `course trace`, and gives the page's file.
inline sys::Path traced(const Shell& shell, const sys::Command& arguments) {
  sys::Path page = shell.folder() / "page.html";
  const Ran ran = shell.course(sys::join({{"trace", "--output", page}, arguments}));
  REQUIRE_MESSAGE(ran.status == 0, ran.err);
  return page;
}

inline size_t occurrences(const std::string& whole, const std::string& part) {
  size_t count = 0;
  for (size_t at = 0; (at = whole.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

}  // namespace course::test
