// Step 3: radix select.
// Step 2 read the values once for each winner. Here a few histograms find the cut, the entry that
// exactly k entries reach, digit by digit. For a small k, they look only at the k groups of values
// with the largest maxima, and the whole array is read just once.
#include <algorithm>
#include <bit>

#include "sort_entries.cuh"
#include "sources.cuh"
#include "steps.hpp"
#include "support/block_scan.cuh"
#include "support/cooperative.cuh"
#include "support/limit.hpp"

constexpr unsigned block_size = 1024;
constexpr unsigned loads_in_flight = 2;
constexpr unsigned tile_size = block_size * loads_in_flight;
constexpr int digit_bits = 11;  // three digits cover a value, and three more any index
constexpr unsigned most_digits = 2 * ceil_div(index_bits, digit_bits);
constexpr unsigned bin_count = 1U << digit_bits;
constexpr unsigned bins_per_thread = bin_count / block_size;

// The grid shares out the source, and calls visit(entry) for each entry that reaches `cut`.
template <typename Source, typename Visit>
__device__ void for_each_reaching(Source source, Entry cut, Visit visit) {
  for (unsigned first = blockIdx.x * tile_size + threadIdx.x; first < source.size;
       first += gridDim.x * tile_size) {
    Entry entries[loads_in_flight];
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

struct Cut {
  Entry lowest;  // at least k entries reach it
  bool exact;    // exactly k do
};

// Counts the block's entries in bins 2^shift wide, from the cut upwards. The top bin has no upper
// end, so the entries that are already sure of a place are counted too.
template <typename Source>
__device__ void count_digits(Source source, Entry cut, int shift, unsigned* histogram) {
  // TODO: clear `histogram`, which is in shared memory.

  // TODO: count the block's share of the entries that reach the cut.
}

// The whole block must call it. All get the start of the highest bin that k entries still reach.
// Thread 0 has the highest bins.
__device__ Cut raise_cut(Entry cut, const unsigned* histogram, int shift, unsigned k) {
  const unsigned top_bin = bin_count - 1 - threadIdx.x * bins_per_thread;
  // TODO: find how many entries lie above this thread's bins_per_thread bins.

  // TODO: in the thread whose bin holds the k-th largest entry, work out the new cut and whether it
  // is exact.

  // TODO: pass that on to all threads.
  return {cut, false};
}

// What the blocks add up together.
struct Totals {
  unsigned histograms[most_digits][bin_count];
  unsigned collected;
};

// Returns the counts of the whole grid.
__device__ const unsigned* pool_counts(const unsigned* own, unsigned* pooled) {
  if (gridDim.x == 1) return own;
  for (unsigned bin = threadIdx.x; bin < bin_count; bin += block_size) {
    if (own[bin] > 0) atomicAdd(&pooled[bin], own[bin]);
  }
  cooperative_groups::this_grid().sync();  // every block has added its counts before any reads them
  return pooled;
}

// No index of the source has more than `used_index_bits` bits.
template <typename Source>
__global__ void __launch_bounds__(block_size)
    find_largest(Source source, int used_index_bits, unsigned k, Totals* totals, Entry* chosen) {
  __shared__ unsigned histogram[bin_count];
  if (blockIdx.x == 0 && threadIdx.x == 0) totals->collected = 0;

  Cut cut{no_entry, false};
  int open_bits = 8 * sizeof(Entry);  // the low bits of the cut, which are still undecided
  for (unsigned digit = 0; open_bits > 0 && !cut.exact; ++digit) {
    // No digit is part value and part index.
    const int last_shift = open_bits > index_bits ? index_bits : 0;
    const int shift = max(open_bits - digit_bits, last_shift);
    count_digits(source, cut.lowest, shift, histogram);
    __syncthreads();  // the block has finished counting before its bins are read
    cut = raise_cut(cut.lowest, pool_counts(histogram, totals->histograms[digit]), shift, k);
    open_bits = shift;
    if (open_bits == index_bits) {
      // Only ties are left. Indices are inverted, so their unused high bits are all ones.
      cut.lowest += ~0U << used_index_bits;
      open_bits = used_index_bits;
    }
  }
  for_each_reaching(source, cut.lowest,
                    [=](Entry entry) { chosen[atomicAdd(&totals->collected, 1U)] = entry; });
}

// The k largest of the source's entries, in no particular order. It must have that many.
template <typename Source>
Entry* select_largest(Source source, size_t index_count, unsigned k, Scratch& scratch) {
  Entry* chosen = scratch.take<Entry>(k);
  if (k == 0) return chosen;
  Totals* totals = scratch.take<Totals>(1);

  // One block gets through two tiles sooner than two blocks pool their counts.
  const unsigned most =
      source.size <= 2 * tile_size ? 1 : resident_blocks(find_largest<Source>, block_size);
  const unsigned blocks = grid_size(source.size, tile_size, most);
  if (blocks > 1) cudaMemsetAsync(totals->histograms, 0, sizeof totals->histograms);
  launch_cooperatively(find_largest<Source>, blocks, block_size, source,
                       std::bit_width(index_count - 1), k, totals, chosen);
  return chosen;
}

// An element outside the k best groups is beaten by each of their k maxima, so it cannot win.
ChosenGroups best_groups(WholeArray array, unsigned k, Scratch& scratch) {
  const unsigned groups = ceil_div(array.size, group_size);
  float* maxima = scratch.take<float>(groups);
  find_group_maxima<<<ceil_div(groups * warp_size, block_size), block_size>>>(array.values,
                                                                              array.size, maxima);
  return {array, select_largest(WholeArray{maxima, groups}, groups, k, scratch), k * group_size};
}

void top_k_by_radix_select(const float* values, size_t count, size_t k, unsigned* indices,
                           float* top_values, size_t* found, Scratch scratch) {
  refuse_above(max_value_count, count, "values");
  k = std::min(k, count);
  const WholeArray array{values, static_cast<unsigned>(count)};
  // Reading a few tiles again and again takes less time than a second selection.
  const bool is_long = count > size_t{4} * tile_size * multiprocessor_count();
  const bool groups_pay = is_long && k > 0 && k * group_size <= count / 2;
  Entry* chosen = groups_pay ? select_largest(best_groups(array, k, scratch), count, k, scratch)
                             : select_largest(array, count, k, scratch);
  sort_and_write_answer(values, chosen, k, indices, top_values, found, scratch);
}
