// Turns preprocessed CUDA into C++ that calls the emulator. Every token keeps its file and line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emulator/compiler/tokens.hpp"
#include "emulator/compiler/unsupported.hpp"

namespace emu {

struct Rewritten {
  std::string source;
  std::vector<Refusal> refusals;
};

Rewritten rewrite(std::string_view preprocessed);

// `kernel<<<...>>>` whose first `<` is at `open`.
void rewrite_launch(Tokens& tokens, size_t open);

// Whether the declaration that has `__device__` at `qualifier` is of a variable.
bool declares_variable(const Tokens& tokens, size_t qualifier);

// The declaration that has `__shared__`, `__device__` or the like at `qualifier`.
// Returns the index of its semicolon.
size_t rewrite_variables(Tokens& tokens, size_t qualifier, bool in_function);

}  // namespace emu
