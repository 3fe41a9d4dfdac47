// Where the course's parts and tools are. CMake writes this down in installation.json.
#pragma once

#include "emulator/compiler/driver.hpp"
#include "harness/entry.hpp"

namespace course {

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

  // What to link with.
  sys::Command standalone_libraries;
  sys::Command emulator_runner_libraries;
  sys::Command gpu_runner_libraries;

  // In a checkout, brings CMake targets up to date, with progress on standard error.
  void build(const std::vector<std::string>& targets) const;
};

Installation read_installation(const sys::Path& json_file);

}  // namespace course
