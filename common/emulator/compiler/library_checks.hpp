// Plants the calls of emu/operator_checks.h where CUB and Thrust take an operator.
#pragma once

#include "emulator/compiler/tokens.hpp"

namespace emu {

// For a function of theirs whose body opens at `body`, if it is one of those.
void plant_operator_check(Tokens& tokens, size_t body);

}  // namespace emu
