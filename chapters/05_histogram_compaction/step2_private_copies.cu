// Step 2: private copies in shared memory.
// In step 1 the whole device queued for a few words of global memory. Here each block counts in
// shared memory and adds its totals once. With up to 256 bins there is room for a copy per lane,
// each in a bank of its own, so a warp's 32 atomics never collide, whatever the data.
#include "steps.hpp"
#include "support/grid_stride.cuh"
#include "support/limit.hpp"

constexpr unsigned block_size = 1024;  // large blocks: fewer copies to clear and to add up
constexpr unsigned loads_in_flight = 2;
constexpr unsigned shared_counters = 8192;  // 32 KB

template <unsigned Copies, typename Sample>
__global__ void __launch_bounds__(block_size)
    count_privately(const Sample* samples, size_t count, unsigned bins, unsigned* counts) {
  constexpr unsigned private_bins = shared_counters / Copies;
  __shared__ unsigned counters[shared_counters];  // counters[bin * Copies + copy]

  // TODO: clear the counters.

  // TODO: count samples below `private_bins` in this thread's copy, and the rest in `counts`.

  // TODO: add each bin's copies to `counts`.
}

template <typename Sample>
void histogram_private(const Sample* samples, size_t count, size_t bins, unsigned* counts,
                       Scratch) {
  refuse_above(max_count, count, "samples");
  refuse_above(max_bins, bins, "bins");
  cudaMemsetAsync(counts, 0, bins * sizeof(unsigned));

  const bool copy_per_lane_fits = bins * warp_size <= shared_counters;
  const auto kernel =
      copy_per_lane_fits ? count_privately<warp_size, Sample> : count_privately<1, Sample>;
  const unsigned blocks = grid_size(count, elements_per_round<Sample, loads_in_flight>(block_size),
                                    resident_blocks(kernel, block_size));
  kernel<<<blocks, block_size>>>(samples, count, bins, counts);
}

template void histogram_private(const uint8_t*, size_t, size_t, unsigned*, Scratch);
template void histogram_private(const unsigned*, size_t, size_t, unsigned*, Scratch);
