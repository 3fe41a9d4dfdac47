// Where the course's parts and tools are. CMake writes this down in installation.json.
#pragma once

#include <map>

#include "emulator/compiler/driver.hpp"
#include "harness/entry.hpp"

namespace course {

// The CMake target that makes a process of a compiled step.
inline std::string runner_library(Backend backend) {
  return backend == Backend::gpu ? "gpu_runner" : "emulator_runner";
}

struct Installation {
  sys::Path root;        // holds chapters/, common/ and perhaps solutions/
  sys::Path programs;    // the chapters' executables
  sys::Path helpers;     // their checks, and other programs that users do not call
  sys::Path build_tree;  // empty in an installed package, where everything is built already
  sys::Command build_command;
  emu::Toolchain toolchain;

  // Empty without the CUDA Toolkit. Its flags name the architecture.
  sys::Command nvcc;
  bool has_gpu_code = false;  // the executables were built with both backends

  std::vector<std::string> case_header_folders;  // of the libraries that a chapter's cases include

  // The linker's arguments for a library and all that it needs, by the library's CMake target.
  std::map<std::string, sys::Command> link_lines;

  const sys::Command& runner_link_line(Backend backend) const {
    return link_lines.at(runner_library(backend));
  }

  // What a user types to run `course`.
  const char* command() const { return build_tree.empty() ? "course" : "./course"; }

  // In a checkout, brings CMake targets up to date, with progress on standard error.
  void build(const std::vector<std::string>& targets) const;
};

// The one that the running executable belongs to.
Installation find_installation();

}  // namespace course
