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

  // The loop tests lane 0's index, so the warp stays together and lanes past the end still vote.
  for (size_t warp_start = thread - lane; warp_start < count; warp_start += threads) {
    const size_t index = warp_start + lane;
    const bool differs = index < count && sign_of_difference(left[index], right[index]) != 0;
    const unsigned votes = __ballot_sync(all_lanes, differs);
    if (votes != 0) {
      if (lane == 0) atomicMin(earliest, warp_start + __ffs(votes) - 1);  // __ffs counts from 1
      return;  // whatever else this warp could find lies further on
    }
  }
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
