// The running executable: where its code and constants lie.
#pragma once

#include <cstdint>

#include "emulator/runtime/access.hpp"

// The compiler driver gathers functions into these sections by their namespace.
extern "C" {
[[gnu::weak]] extern const char __start_emu_support[], __stop_emu_support[];
[[gnu::weak]] extern const char __start_emu_library[], __stop_emu_library[];
extern const char __executable_start[], _end[];
}

namespace emu {

inline uintptr_t address_of(const volatile void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

inline bool lies_in(uintptr_t address, const char* begin, const char* end) {
  return address - address_of(begin) < address_of(end) - address_of(begin);
}

// CUB, and Thrust.
inline bool is_library_code(uintptr_t code) {
  return lies_in(code, __start_emu_library, __stop_emu_library);
}

// The emulator's headers and the standard library. A call of theirs counts as one instruction.
inline bool is_helper_code(uintptr_t code) {
  return lies_in(code, __start_emu_support, __stop_emu_support);
}

// Code that the user did not write, whose doings belong to the line that called it.
inline bool is_support_code(uintptr_t code) {
  return is_helper_code(code) || is_library_code(code);
}

inline bool in_image(uintptr_t address) { return lies_in(address, __executable_start, _end); }
inline Site site_at(uintptr_t code) { return code - address_of(__executable_start); }

// String literals and constexpr tables, which device code may read too.
bool is_read_only(uintptr_t address);

// The address that the debug information uses for a site.
uintptr_t link_time_address(Site site);

}  // namespace emu
