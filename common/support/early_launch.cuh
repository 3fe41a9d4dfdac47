// Between two launches the GPU stands idle for about a microsecond, which shows on a short input.
// From compute capability 9.0 on, the second kernel can be set up while the first still runs. CUDA
// calls this a programmatic dependent launch. On older cards it is an ordinary launch.
//
// No step teaches this: it only calls CUDA, and changes no result.
#pragma once

#include <cuda_runtime.h>

#include <type_traits>

// A kernel that is launched early must call this before it touches global memory. The emulator
// never begins a launch early, so it cannot see that the call is missing.
__device__ inline void wait_for_earlier_launch() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
}

// Once every block has called it, the next launch may begin, without waiting for them to end.
__device__ inline void let_next_launch_begin() {
#if __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

// kernel<<<blocks, block_size>>>(arguments...), but it may begin before the launch before it ends.
template <typename... Parameters>
void launch_early(void (*kernel)(Parameters...), unsigned blocks, unsigned block_size,
                  std::type_identity_t<Parameters>... arguments) {
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;

  // Code that was compiled for an older card has no wait, even when it runs on a newer one.
  cudaFuncAttributes compiled{};
  cudaFuncGetAttributes(&compiled, kernel);
  const unsigned attribute_count = compiled.ptxVersion >= 90 ? 1 : 0;
  const cudaLaunchConfig_t launch{blocks, block_size, 0, nullptr, &early, attribute_count};
  cudaLaunchKernelEx(&launch, kernel, arguments...);
}
