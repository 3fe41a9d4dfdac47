#pragma once

#include "course/installation.hpp"

namespace course {

// Builds a whole CUDA program for the emulator. `flags` are for the preprocessor.
emu::Built build_program(const Installation& installation, const std::vector<sys::Path>& sources,
                         const sys::Command& flags, const sys::Path& program,
                         emu::Mode mode = emu::Mode::checked);

}  // namespace course
