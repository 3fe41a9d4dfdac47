#pragma once

#include "emulator/runtime/access.hpp"

namespace emu {

// For library functions that touch memory on behalf of the instrumented code at `caller`.
void check_range(const volatile void* begin, size_t size, AccessKind kind, const void* caller);
void check_alignment(const void* address, size_t alignment, const void* caller);

}  // namespace emu
