#pragma once

#include <optional>
#include <string_view>

#include "emulator/arithmetic.hpp"

namespace emu {

// What a GPU spends on a call of a maths function or an intrinsic, given its symbol. Empty for any
// other function.
std::optional<Arithmetic> cost_of_call(std::string_view symbol);

}  // namespace emu
