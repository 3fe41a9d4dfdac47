// Inside CUB and Thrust, a site must tell one instruction from the next, for the counts and for
// races, and must also lead back to the user's line. So it holds both.
#pragma once

#include "emulator/runtime/executable.hpp"

namespace emu {

constexpr Site library_site_mark = Site{1} << 31;
constexpr bool is_library_site(Site site) { return site >= library_site_mark; }

// The library's `code`, reached from `caller`, which may be a library site itself.
Site library_site(Site caller, uintptr_t code);

// The user's call that a library site was reached from. Any other site is its own.
Site users_own(Site site);

}  // namespace emu
