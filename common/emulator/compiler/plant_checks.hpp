// Plants the calls of emu/planted.h that need a look at declarations or arguments.
#pragma once

#include "emulator/compiler/tokens.hpp"

namespace emu {

// After each local variable without an initialiser, in the function body that opens at `body`.
void plant_unset_locals(Tokens& tokens, size_t body);

// For the kernel whose head lies between `first` and `body`, if it has a __restrict__ parameter.
void plant_pointer_parameters(Tokens& tokens, size_t first, size_t body);

// Each takes the name of a function that is being called, and does nothing for any other word.
void plant_allocation_name(Tokens& tokens, size_t function);
void plant_copy_size(Tokens& tokens, size_t function);

}  // namespace emu
