// How CMake compiles a step, so that the build and `course check` do it the same way:
//   course compile STEP.json FILE.cu gpu|emulator|fast_emulator strict|lenient OBJECT
#include <iostream>

#include "commands/commands.hpp"
#include "course/step_builder.hpp"

namespace course {

int compile_command(const Arguments& arguments) {
  if (arguments.size() != 5) throw sys::UsageError("compile is for the build's own use");
  const sys::Path manifest = arguments[0];
  const emu::Built built = compile_step(
      find_installation(), {read_step(manifest), chapter_folder_of(manifest), arguments[1]},
      arguments[2] == "gpu"        ? Backend::gpu
      : arguments[2] == "emulator" ? Backend::emulator
                                   : Backend::fast_emulator,
      arguments[4], arguments[3] == "strict");
  std::cerr << built.diagnostics;
  return built.ok() ? 0 : 1;
}

}  // namespace course
