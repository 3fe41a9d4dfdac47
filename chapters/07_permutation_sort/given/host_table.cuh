// No step teaches this: it is one call of cudaMemcpy, as in step 0.2.
#pragma once

#include <cuda_runtime.h>

#include <vector>

// Host code cannot read a table of pointers that is in device memory. This fetches a copy. The
// pointers in it still point to the device.
template <typename Pointer>
std::vector<Pointer> host_table(const Pointer* table, unsigned count) {
  std::vector<Pointer> copy(count);
  cudaMemcpy(copy.data(), table, count * sizeof(Pointer), cudaMemcpyDeviceToHost);
  return copy;
}
