// Tells valid CUDA that the emulator lacks from a mistake in the program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace emu {

struct Refusal {
  std::string place;    // "FILE:LINE"
  std::string feature;  // a name, a <header>, or a few words
};

// The unsupported headers that the user's files include, judging by the preprocessor's output.
std::vector<Refusal> refusals_in_includes(std::string_view preprocessed);

// The unsupported names and headers that a compiler's errors are about.
std::vector<Refusal> refusals_in_diagnostics(std::string_view diagnostics);

}  // namespace emu
