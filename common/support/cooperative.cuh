// Taught in step 8.3a: launch_cooperatively.
#pragma once

#include <cooperative_groups.h>
#include <cuda_runtime.h>

#include <type_traits>

// kernel<<<blocks, block_size>>>(arguments...), but with all blocks resident at once, so that they
// may wait for each other in this_grid().sync(). There must be no more than resident_blocks().
template <typename... Parameters>
void launch_cooperatively(void (*kernel)(Parameters...), unsigned blocks, unsigned block_size,
                          std::type_identity_t<Parameters>... arguments) {
  void* addresses[] = {&arguments...};
  // CUDA 12.0 cannot deduce the kernel's type.
  cudaLaunchCooperativeKernel<void(Parameters...)>(kernel, blocks, block_size, addresses);
}
