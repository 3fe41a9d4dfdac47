// Step 1: a histogram with atomics.
// Many threads may hold the same sample. `++counts[sample]` is a load and a store, and another
// thread's increment can fall between the two; atomicAdd does both as one.
#include "steps.hpp"
#include "support/grid_stride.cuh"
#include "support/limit.hpp"

constexpr unsigned block_size = 256;

template <typename Sample>
__global__ void count_samples(const Sample* samples, size_t count, unsigned bins,
                              unsigned* counts) {
  for_each_grid_stride(samples, count, [&](unsigned sample, size_t) {
    if (sample < bins) atomicAdd(&counts[sample], 1U);
  });
}

template <typename Sample>
void histogram_global(const Sample* samples, size_t count, size_t bins, unsigned* counts, Scratch) {
  refuse_above(max_count, count, "samples");
  refuse_above(max_bins, bins, "bins");
  cudaMemsetAsync(counts, 0, bins * sizeof(unsigned));
  const unsigned blocks = grid_size(count, elements_per_round<Sample>(block_size),
                                    resident_blocks(count_samples<Sample>, block_size));
  count_samples<<<blocks, block_size>>>(samples, count, bins, counts);
}

template void histogram_global(const uint8_t*, size_t, size_t, unsigned*, Scratch);
template void histogram_global(const unsigned*, size_t, size_t, unsigned*, Scratch);
