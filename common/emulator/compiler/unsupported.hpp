// Tells valid CUDA that the emulator lacks from a mistake in the program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace emu {

// "PLACE: error: the emulator does not support FEATURE"
std::string refusal(std::string_view place, std::string_view feature);

// The unsupported headers that the user's files include, judging by the preprocessor's output.
std::vector<std::string> refusals_in_includes(std::string_view preprocessed);

// The unsupported names and headers that a compiler's errors are about.
std::vector<std::string> refusals_in_diagnostics(std::string_view diagnostics);

}  // namespace emu
