// Turns preprocessed CUDA into C++ that calls the emulator. Every token keeps its file and line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emulator/compiler/tokens.hpp"
#include "emulator/compiler/unsupported.hpp"

namespace emu {

enum class Mode : uint8_t {
  checked,  // unoptimised, with a hook before every access
  fast      // optimised and without hooks: see fast/fast_launch.hpp
};

struct Rewritten {
  std::string source;
  std::vector<Refusal> refusals;
  bool has_cub = false;
  bool may_spin = false;  // on a volatile word
};

Rewritten rewrite(std::string_view preprocessed, Mode mode = Mode::checked);

// `kernel<<<...>>>` whose first `<` is at `open`.
void rewrite_launch(Tokens& tokens, size_t open);

// Whether the declaration that has `__device__` at `qualifier` is of a variable.
bool declares_variable(const Tokens& tokens, size_t qualifier);

// The declaration that has `__shared__`, `__device__` or the like at `qualifier`.
// Returns the index of its semicolon.
size_t rewrite_variables(Tokens& tokens, size_t qualifier, bool in_function, Mode mode);

}  // namespace emu
