// Asynchronous copies from global to shared memory.
#pragma once

#include "cuda_runtime.h"

inline namespace emu_device {

inline void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
  assert(bytes == 4 || bytes == 8 || bytes == 16);
  emu::copy_async(to, from, bytes, bytes - zeros);
}
inline void __pipeline_commit() { emu::commit_copies(); }
inline void __pipeline_wait_prior(size_t pending_groups) { emu::await_copies(pending_groups); }

}  // namespace emu_device
