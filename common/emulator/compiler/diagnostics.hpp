// The host compiler's messages, without what they say of the emulator's and the libraries' insides.
#pragma once

#include <string>
#include <string_view>

namespace emu {

// Every error and warning stays. The line markers of `preprocessed` tell which files are not the
// user's.
std::string readable_diagnostics(std::string_view diagnostics, std::string_view preprocessed);

}  // namespace emu
