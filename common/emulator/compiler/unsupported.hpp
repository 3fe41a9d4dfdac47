// Tells valid CUDA that the emulator lacks from a mistake in the program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace emu {

struct Refusal {
  std::string place;    // "FILE:LINE"
  std::string feature;  // a name, a <header>, or a few words
};

// Writes an empty file for each of NVIDIA's headers that the emulator lacks, so that a program may
// include one as long as it uses nothing of it.
void write_empty_headers(const sys::Path& folder);

// The unsupported names and headers that a compiler's errors are about.
std::vector<Refusal> refusals_in_diagnostics(std::string_view diagnostics);

}  // namespace emu
