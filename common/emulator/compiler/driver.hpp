// Builds CUDA sources for the emulator: preprocess, rewrite, compile with hooks, and seal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/process.hpp"
#include "emulator/compiler/rewriter.hpp"

namespace emu {

struct Toolchain {
  std::string compiler;  // g++ or clang++
  bool is_clang = false;
  sys::Path emulator_folder;  // holds include/ and compiler/sections.ld
  std::vector<std::string> thrust_folders;
  bool runs_cub = true;               // CCCL has the right version
  bool prefers_plain_thrust = false;  // to the one that is built on CUB: see emu/plain_thrust.h
  sys::Command prefix = {};           // what every tool runs under, such as a sandbox
  double seconds_per_tool = 600;
  std::stop_token stop = {};  // for when the result is no longer wanted
};

struct Built {
  enum class Status : uint8_t { ok, failed, unsupported, timed_out };
  Status status = Status::ok;
  std::string diagnostics;  // warnings too

  bool ok() const { return status == Status::ok; }
};

// `flags` are for the preprocessor (-I, -D, -include, -MD). A file that does not end in .cu is
// host code, and gets no CUDA header that it does not ask for.
Built compile(const Toolchain& toolchain, const sys::Path& source, const sys::Command& flags,
              const sys::Path& object, Mode mode = Mode::checked);

// Merges objects into one that shows at most `main` to the linker. The linker would otherwise
// choose freely between a hooked and an unhooked copy of each inline function, and could not link
// two steps whose kernels have the same name. Objects for a GPU have no mode.
Built seal(const Toolchain& toolchain, const std::vector<sys::Path>& objects,
           const sys::Path& sealed, std::optional<Mode> mode, bool shows_main);

// They choose emu/plain_thrust.h.
sys::Command plain_thrust_macros();

// One step of a build.
Built run_tool(const Toolchain& toolchain, const sys::Command& command);

}  // namespace emu
