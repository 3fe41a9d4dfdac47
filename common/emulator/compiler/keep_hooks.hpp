// Keeps a program from switching the hooks off, and from reaching into the emulator.
#pragma once

#include "base/files.hpp"
#include "emulator/compiler/rewriter.hpp"

namespace emu {

// Blanks out the attributes and pragmas that honest code may contain, and refuses the rest.
Rewritten keep_hooks(std::string_view preprocessed, const sys::Path& source,
                     const sys::Path& emulator_folder);

}  // namespace emu
