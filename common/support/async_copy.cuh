// Copies from global to shared memory that go on while the thread does other work, and that need
// no registers. Needs compute capability 8.0.
//
// Taught in step 11.6b: start_copy, commit_copies, wait_for_copies.
#pragma once

#include <cuda_runtime.h>

// Starts to copy 16 bytes. Both addresses are multiples of 16. Unless `is_inside`, nothing is read,
// and the 16 bytes become zeros.
__device__ inline void start_copy(void* to_shared, const void* from_global, bool is_inside = true) {
  const unsigned address = __cvta_generic_to_shared(to_shared);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
               :
               : "r"(address), "l"(from_global), "r"(is_inside ? 16 : 0)
               : "memory");
}

// Makes a group of the copies that this thread has started since its last group. It may be empty.
__device__ inline void commit_copies() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Waits for all of this thread's groups but the newest `pending`. Other threads may read what has
// arrived only after a barrier.
template <int pending>
__device__ void wait_for_copies() {
  asm volatile("cp.async.wait_group %0;" : : "n"(pending) : "memory");
}
