// Translates inline PTX, as the source spells it, into C++ that calls emu/ptx.h.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "emulator/compiler/tokens.hpp"

namespace emu {

// Replaces the `asm` statement at `keyword`, and gives its last token. What cannot be translated
// is left as it is and named in `refused`; in a library, it ends the program if it is reached.
size_t rewrite_ptx(Tokens& tokens, size_t keyword, std::string& refused);

// Its `what` names the feature.
struct UnsupportedPtx : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct PtxOperand {
  // C++ expressions of type Register: one, or several for {a, b} and for a|p.
  std::vector<std::string> parts;
  std::string offset = "0";  // of an address
  bool is_predicate = false;
};

// The C++ statement for one instruction, such as "add.s32".
std::string translate_instruction(const std::string& opcode,
                                  const std::vector<PtxOperand>& operands);

}  // namespace emu
