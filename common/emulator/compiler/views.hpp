// nvcc reads a file twice, for the host and for the device, and a program can tell which it is by
// __CUDA_ARCH__. The emulator builds one program, so it has to merge the two views.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace emu {

// A header that defines nvcc's macros, or nothing if the program's own files never mention them.
std::optional<std::string> nvcc_prelude(const sys::Path& source, std::string_view preprocessed);

// Whether the program's own files include or name CUB.
bool uses_cub(std::string_view preprocessed);

// The device's view, in which each function that the host may run and sees differently has both
// bodies and chooses as it runs.
std::string merge_views(std::string_view device, std::string_view host);

}  // namespace emu
