// Every load and store of a kernel passes through here before it happens.
#pragma once

#include "emulator/runtime/run_log.hpp"
#include "emulator/runtime/thread.hpp"

namespace emu {

// An access within the arena: checks bounds, initialisation and races, and logs it for the counts.
void device_access(Thread& thread, const Access& access);

// The reference to a shared or device variable that was read last. Every use of the variable reads
// it again, and need not be looked into.
inline constinit uintptr_t last_variable_reference = 0;

// The same for the names of dynamic shared memory alone.
inline constinit uintptr_t last_dynamic_view = 0;

// An access that is neither in the arena nor on the thread's own stack.
void foreign_access(Thread& thread, const Access& access);

// The thread has read a flag, by an atomic or a volatile load, and has changed nothing.
void polled(Thread& thread, const Access& access);

[[noreturn]] void report_misaligned(Thread& thread, uintptr_t address, size_t alignment, Site site);

// Why `access`, by `who`, is outside every live allocation.
Observation describe_stray_access(const Access& access, const std::string& who);

}  // namespace emu
