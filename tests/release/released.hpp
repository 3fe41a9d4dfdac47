// What version 0.1.0 offered. README.md describes the archive.
#pragma once

#include <map>

#include "support/course.hpp"

namespace course::test {

// A shell whose folder holds the unpacked archive, so its workspace is the released one.
class Released : public Shell {
 public:
  Released();

  std::string read(const sys::Path& name) const { return sys::read_file(folder() / name); }
  nlohmann::json json(const sys::Path& name) const { return nlohmann::json::parse(read(name)); }

  // The contents of all files below a folder, by their names relative to it.
  std::map<std::string, std::string> files(const sys::Path& name) const;

  // The standard output of a command that must end with `status`.
  std::string output(const sys::Command& arguments, int status = 0) const;

  // The steps of `check --json`, by their ids.
  std::map<std::string, nlohmann::json> check(const sys::Command& arguments) const;
};

// Every key of `released` is in `current`, in the same place and with the same type of value.
void expect_keys_of(const nlohmann::json& released, const nlohmann::json& current);

// Every student has the released status and score for each step, and the released total.
void expect_scores_of(const nlohmann::json& released, const nlohmann::json& current);

}  // namespace course::test
