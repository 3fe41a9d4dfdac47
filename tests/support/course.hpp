// The course as the tests see it.
#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "course/context.hpp"

namespace course::test {

const Context& context();

// COURSE_SEED, or else a fresh one, which is printed.
uint64_t seed();

// Ends the whole test file as skipped, so the cases that need a tool go into a file of their own.
[[noreturn]] void skip_test(const std::string& why);

// Skips the test where no GPU is usable.
void require_gpu();

struct Ran {
  int status;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }

  // Of a `run --json` that must have succeeded.
  nlohmann::json result() const;
};

// Runs `course` with a workspace of its own, which lasts as long as this object.
class Shell {
 public:
  Ran course(const sys::Command& arguments, const std::string& input = "") const;

  // Writes a file into the shell's folder, and gives its path.
  std::string write(const std::string& name, const std::string& contents) const;

  sys::Path folder() const { return folder_.path(); }
  sys::Path workspace() const { return folder_ / "workspace"; }

 private:
  sys::TemporaryFolder folder_;
};

inline bool contains(const std::string& whole, const std::string& part) {
  return whole.find(part) != std::string::npos;
}

// Bad usage or input ends with exit status 2 and names its cause.
void expect_refusal(const Ran& ran, const std::string& cause);

// The message of what `action` throws, or "" if it does not.
std::string complaint_of(const std::function<void()>& action);

// `source` with the one occurrence of `old_text` replaced.
std::string replaced(std::string source, const std::string& old_text, const std::string& new_text);

}  // namespace course::test
