// Which tokens of a preprocessed program the user wrote.
#pragma once

#include "base/files.hpp"
#include "emulator/compiler/tokens.hpp"
#include "emulator/compiler/unsupported.hpp"

namespace emu {

enum class Author : uint8_t { user, system, emulator };

// A #pragma of the user's. `text` is its whole line in the preprocessed source.
struct Pragma {
  std::string_view text;
  std::string place;
};

struct OwnCode {
  std::vector<Author> authors;  // by token
  size_t first_token = 0;       // those before it come from -include
  std::vector<Pragma> pragmas;
  std::vector<Refusal> refusals;  // of internal headers, and of posing as a system header
};

// It follows the nesting of the includes, since #line can give any code any file's name.
OwnCode find_own_code(const Tokens& tokens, std::string_view preprocessed, const sys::Path& source,
                      const sys::Path& emulator_folder);

}  // namespace emu
