// How CMake compiles a step, so that the build and `course check` do it the same way:
//   course-compile INSTALLATION.json STEP.json FILE.cu gpu|emulator strict|lenient OBJECT
#include <iostream>

#include "builder/step_builder.hpp"

int main(int argc, char** argv) {
  using namespace course;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() != 6) return 2;
  try {
    const Installation installation = read_installation(arguments[0]);
    const Step step = read_step(arguments[1]);
    const sys::Path folder = sys::Path(arguments[1]).parent_path();
    const emu::Built built = compile_step(
        installation, {step, step.is_peer ? folder.parent_path() : folder, arguments[2]},
        arguments[3] == "gpu" ? Backend::gpu : Backend::emulator, arguments[5],
        arguments[4] == "strict");
    std::cerr << built.diagnostics;
    return built.ok() ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
