// Step 3a: one round of radix select.
// Each block counts its share of the entries by one digit. The blocks then add up their counts and
// wait for each other, so that all of them can read the whole histogram in the same launch.
#include <cooperative_groups.h>

#include <type_traits>

#include "entry.cuh"
#include "parts.hpp"

constexpr unsigned block_size = 128;
constexpr unsigned bin_count = small_bin_count;
constexpr unsigned loads_in_flight = 2;
constexpr unsigned tile_size = block_size * loads_in_flight;

// The grid shares out the source, and calls visit(entry) once for each entry that reaches `cut`.
// A source has a `size`, and source[position] gives an entry for each position below it.
template <typename Source, typename Visit>
__device__ void for_each_reaching(Source source, Entry cut, Visit visit) {
  for (unsigned first = blockIdx.x * tile_size + threadIdx.x; first < source.size;
       first += gridDim.x * tile_size) {
    Entry entries[loads_in_flight];  // ask for all of them before waiting for the first
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      entries[load] = source[min(first + load * block_size, source.size - 1)];
    }
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      if (first + load * block_size < source.size && entries[load] >= cut) visit(entries[load]);
    }
  }
}

// Counts the block's entries in bins 2^shift wide, from the cut upwards. The top bin has no upper
// end. `histogram` is in shared memory and holds garbage. The whole block must call it.
template <typename Source>
__device__ void count_digits(Source source, Entry cut, int shift, unsigned* histogram) {
  for (unsigned bin = threadIdx.x; bin < bin_count; bin += block_size) histogram[bin] = 0;
  __syncthreads();  // every bin is zero before anyone counts
  for_each_reaching(source, cut, [&](Entry entry) {
    atomicAdd(&histogram[min((entry - cut) >> shift, Entry{bin_count - 1})], 1U);
  });
}

// Returns the counts of the whole grid, which any thread may then read. `own` is the block's
// histogram, and `pooled` is in global memory and starts at zero. The whole grid must call it.
__device__ const unsigned* pool_counts(const unsigned* own, unsigned* pooled) {
  if (gridDim.x == 1) return own;  // a lone block has nobody to wait for
  for (unsigned bin = threadIdx.x; bin < bin_count; bin += block_size) {
    if (own[bin] > 0) atomicAdd(&pooled[bin], own[bin]);
  }
  cooperative_groups::this_grid().sync();  // every block has added its counts before any reads them
  return pooled;
}

// kernel<<<blocks, block_size>>>(arguments...), but with all blocks resident at once. Because of
// type_identity_t, the arguments are converted to the types of the kernel's parameters.
template <typename... Parameters>
void launch_cooperatively(void (*kernel)(Parameters...), unsigned blocks, unsigned block_size,
                          std::type_identity_t<Parameters>... arguments) {
  void* addresses[] = {&arguments...};
  // CUDA 12.0 cannot deduce the kernel's type.
  cudaLaunchCooperativeKernel<void(Parameters...)>(kernel, blocks, block_size, addresses);
}

// The rest is given. It tests your functions.

struct WholeArray {
  const float* values;
  unsigned size;

  __device__ Entry operator[](unsigned index) const { return make_entry(values[index], index); }
};

__global__ void count_and_report(WholeArray array, Entry cut, int shift, unsigned* pooled,
                                 unsigned* counts) {
  __shared__ unsigned histogram[bin_count];
  count_digits(array, cut, shift, histogram);
  __syncthreads();  // the block has finished counting before its bins are read
  const unsigned* totals = pool_counts(histogram, pooled);

  const unsigned thread = blockIdx.x * block_size + threadIdx.x;
  for (unsigned bin = thread; bin < bin_count; bin += gridDim.x * block_size) {
    counts[bin] = totals[bin];
  }
}

void count_one_digit(const float* values, unsigned count, Entry cut, int shift, unsigned* counts,
                     Scratch scratch) {
  unsigned* pooled = scratch.take<unsigned>(bin_count);
  cudaMemsetAsync(pooled, 0, bin_count * sizeof(unsigned));
  const unsigned most = resident_blocks(count_and_report, block_size);
  launch_cooperatively(count_and_report, grid_size(count, tile_size, most), block_size,
                       WholeArray{values, count}, cut, shift, pooled, counts);
}
