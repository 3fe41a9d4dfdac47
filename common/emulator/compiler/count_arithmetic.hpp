#pragma once

#include <string>
#include <string_view>

namespace emu {

// Takes the host compiler's assembly, and marks each basic block with its arithmetic: see
// emulator/arithmetic.hpp.
std::string with_arithmetic(std::string_view assembly);

}  // namespace emu
