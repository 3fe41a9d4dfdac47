// Sorts four keys with step 7.4, from a project that is not the course.
#include <thrust/device_vector.h>

#include <cstdio>

#include "07_permutation_sort/steps.hpp"

int main() {
  const thrust::device_vector<float> keys{3.5f, -1.0f, 2.0f, -1.0f};
  thrust::device_vector<unsigned> order(keys.size());
  thrust::device_vector<char> memory(128 * keys.size() + (1 << 20));  // as steps.hpp asks

  order_onesweep(keys.data().get(), keys.size(), order.data().get(),
                 Scratch(memory.data().get(), memory.size()));
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return 1;
  for (const unsigned row : order) std::printf("%u ", row);  // 1 3 2 0
}
