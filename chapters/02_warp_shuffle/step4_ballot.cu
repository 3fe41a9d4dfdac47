// Step 4: a device memcmp, with ballots.
// Steps 1 to 3 passed whole values between lanes. Here each lane has one bit to report, whether its
// two elements differ, and a single vote gathers all 32.
#include "ordering.cuh"
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 512;

// Lowers *earliest to the first index at which the arrays differ.
__global__ void find_difference(const float* left, const float* right, size_t count,
                                unsigned long long* earliest) {
  const unsigned lane = threadIdx.x % warp_size;
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * block_size;

  // TODO: let each warp walk the arrays 32 neighbours at a time, and vote on which of them differ.
  // sign_of_difference(a, b) compares two elements.

  // TODO: at a warp's first difference, one lane reports the index and the warp stops.
}

__global__ void report_difference(const float* left, const float* right,
                                  const unsigned long long* earliest, size_t* first_difference,
                                  int* sign) {
  const size_t index = *earliest;
  *first_difference = index;
  *sign = index == no_index ? 0 : sign_of_difference(left[index], right[index]);
}

void compare_ballot(const float* left, const float* right, size_t count, size_t* first_difference,
                    int* sign, Scratch scratch) {
  auto* earliest = scratch.take<unsigned long long>(1);
  cudaMemsetAsync(earliest, 0xff, sizeof *earliest);  // no_index has every bit set

  const unsigned blocks =
      grid_size(count, block_size, resident_blocks(find_difference, block_size));
  find_difference<<<blocks, block_size>>>(left, right, count, earliest);
  report_difference<<<1, 1>>>(left, right, earliest, first_difference, sign);
}
