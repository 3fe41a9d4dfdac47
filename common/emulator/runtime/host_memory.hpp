// The little that the emulator tracks in the host's own memory: where its arrays end, which bytes
// of a download were garbage, and what a host function in a stream has touched.
#pragma once

#include <cstdint>

#include "emulator/runtime/host.hpp"

namespace emu {

// Notes a block from malloc or new, and returns it. Not all are remembered.
void* with_extent(void* memory, size_t bytes);
void forget_host_memory(uintptr_t block);

// The bytes from `address` to the end of its block; SIZE_MAX if that is not known.
size_t extent_from(uintptr_t address);

// The hooks pass accesses in this range to watch_host_access.
struct AddressRange {
  uintptr_t begin = 0;
  size_t size = 0;

  bool contains(uintptr_t address) const { return address - begin < size; }
};
inline constinit AddressRange watched_host_memory;
void watch_host_access(const Access& access, uintptr_t code);

// A copy has brought `bytes` from `source` to the host.
void note_download(uintptr_t to, const Allocation& source, uintptr_t from, size_t bytes,
                   const char* name, Site site);
void forget_downloads();

// Starts to record the accesses of `host_function`, on its own thread.
void watch_host_function();

// It uses a lock or an atomic, so it has its own ways to order its accesses.
void stop_watching_host_function();
inline void host_function_synchronises() {
  if (host_function != nullptr) stop_watching_host_function();
}

}  // namespace emu
