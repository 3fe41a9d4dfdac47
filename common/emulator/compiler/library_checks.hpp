// Plants the calls of emu/operator_checks.h where CUB and Thrust take an operator.
#pragma once

#include "emulator/compiler/tokens.hpp"

namespace emu {

// For a function of theirs whose body opens at `body`, if it is one of those.
void plant_operator_check(Tokens& tokens, size_t body);

// CUB 3.0 reduces into a large type by loading four items at places meant for two. The load is
// misaligned as written, and works on a GPU, whose compiler keeps only the half that is used. This
// does the same, if the word at `index` begins that vector's type.
void narrow_reduction_vector(Tokens& tokens, size_t index);

}  // namespace emu
