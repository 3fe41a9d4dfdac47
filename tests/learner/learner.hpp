#pragma once

#include "support/course.hpp"

namespace course::test {

inline const std::string first_file = "01_block_max/step1_one_thread.cu";

inline std::string first_solution() { return sys::read_file(context().solutions() / first_file); }

inline std::string first_skeleton() {
  return sys::read_file(context().installation.root / "chapters" / first_file);
}

}  // namespace course::test
