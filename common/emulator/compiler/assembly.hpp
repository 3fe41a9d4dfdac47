// No hook sees what assembly does, so a program may have only such as cannot do harm.
#pragma once

#include "emulator/compiler/sides.hpp"

namespace emu {

// The strings from `at` on, joined. `at` moves past them.
std::string read_instructions(const Tokens& tokens, size_t& at);

// What is refused about the `asm` at `keyword`, or nothing. PTX is left to the rewriter.
std::string refused_in_assembly(const Tokens& tokens, size_t keyword, Side side);

}  // namespace emu
