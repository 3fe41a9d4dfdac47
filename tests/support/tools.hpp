// Each of these ends the test file as skipped where a tool is missing. Call it in every case of the
// file, and keep the cases that need no tool in another file.
#pragma once

#include "support/course.hpp"

namespace course::test {

inline void require_program(const std::string& name) {
  constexpr int not_found = 127;
  if (sys::run({name, "--version"}).exit_code == not_found) skip_test("there is no " + name);
}

inline void require_nvcc() {
  if (context().installation.nvcc.empty()) skip_test("the course was built without nvcc");
}

// Asks bubblewrap itself, so that a mistake in the course's use of it is a failure and not a skip.
inline void require_sandbox() {
  require_program("bwrap");
  const sys::Outcome trial = sys::run({"bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"});
  if (!trial.succeeded()) skip_test("bubblewrap does not work here: " + trial.output);
}

}  // namespace course::test
