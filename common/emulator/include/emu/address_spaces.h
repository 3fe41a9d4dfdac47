// Which memory a pointer is in, and the 32-bit addresses that PTX has for shared memory.
#pragma once

#include "primitives.h"

namespace emu {

// Each shared variable lies in the middle of a range of its own, so a stray address is still traced
// to it.
inline constexpr uint32_t shared_range = 1 << 20;

inline bool is_shared(const void* pointer) { return shared_variable_number(pointer) != 0; }

}  // namespace emu

inline namespace emu_device {

inline unsigned __isShared(const void* pointer) { return emu::is_shared(pointer); }
inline size_t __cvta_generic_to_global(const void* pointer) {
  return reinterpret_cast<size_t>(pointer);
}
inline void* __cvta_global_to_generic(size_t address) { return reinterpret_cast<void*>(address); }

inline size_t __cvta_generic_to_shared(const void* pointer) {
  const unsigned number = emu::shared_variable_number(pointer);
  const uint32_t offset = reinterpret_cast<uintptr_t>(pointer) - emu::shared_variable_start(number);
  return number * emu::shared_range + emu::shared_range / 2 + offset;
}

inline void* __cvta_shared_to_generic(size_t address) {
  return reinterpret_cast<void*>(emu::shared_variable_start(address / emu::shared_range) +
                                 address % emu::shared_range - emu::shared_range / 2);
}

EMU_UNSUPPORTED unsigned __isGlobal(const void* pointer);
EMU_UNSUPPORTED unsigned __isConstant(const void* pointer);
EMU_UNSUPPORTED unsigned __isLocal(const void* pointer);

}  // namespace emu_device
