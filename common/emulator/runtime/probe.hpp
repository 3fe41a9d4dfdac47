// The emulator tries a program's operator on some of its values: see emu/operator_checks.h. Nothing
// of that may show, so the attempt ends before anything that has an effect or would be a fault.
#pragma once

#include <csetjmp>

#include "emulator/runtime/access.hpp"

namespace emu {

inline constinit thread_local std::jmp_buf* probe_exit = nullptr;

inline bool is_probing() { return probe_exit != nullptr; }

inline void end_any_probe() {
  if (is_probing()) std::longjmp(*probe_exit, 1);  // NOLINT(cert-err52-cpp): hooks cannot throw
}

void probe_access(const Access& access);

}  // namespace emu
