// The commands that a submission is compiled and run under.
#pragma once

#include "course/installation.hpp"

namespace course::grading {

enum class Isolation : uint8_t {
  bubblewrap,
  other_user,  // for a container that holds one submission, and blocks bubblewrap
  none         // only the limits
};

struct Sandbox {
  static constexpr unsigned most_open_files = 256;
  static constexpr uint64_t largest_file_mib = 256;

  Isolation isolation = Isolation::bubblewrap;
  bool with_gpu = false;
  uint64_t memory_mib = 4096;            // of address space, for each process
  std::vector<std::string> hidden = {};  // stay out of sight even if they lie below /usr

  // Of the step itself. The emulator starts addr2line, and the GPU's driver has threads.
  unsigned most_processes() const { return with_gpu ? 64 : 4; }

  // `work` is the only folder that the tools can write. The step's own process can write none.
  sys::Command for_tools(const Installation& installation, const sys::Path& work) const;
  sys::Command for_runner(const Installation& installation, const sys::Path& work) const;

  // Throws a UsageError that names the cure, if the sandbox cannot be set up.
  void require_working(const Installation& installation) const;
};

}  // namespace course::grading
