// Step 3: radix select.
// Step 2 read the values once for each winner. Here a few histograms find the cut, the entry that
// exactly k entries reach, digit by digit. For a small k, they look only at the k groups of values
// with the largest maxima, and the whole array is read just once.
#include <algorithm>

#include "entry.cuh"
#include "sort_entries.cuh"
#include "steps.hpp"
#include "support/block_scan.cuh"
#include "support/last_block.cuh"
#include "support/limit.hpp"
#include "support/operators.cuh"

constexpr unsigned block_size = 1024;
constexpr unsigned loads_in_flight = 2;
constexpr unsigned tile_size = block_size * loads_in_flight;
constexpr int digit_bits = 11;  // three digits cover a value, six an entry
constexpr unsigned bin_count = 1U << digit_bits;
constexpr unsigned bins_per_thread = bin_count / block_size;
constexpr unsigned group_size = 256;  // at k = 1,024 of 2^26, both selections are the same size

// A source of `size` entries: all the elements of an array.
struct WholeArray {
  const float* values;
  size_t size;

  __device__ Entry operator[](size_t index) const { return make_entry(values[index], index); }
};

// Another source: the elements of some of an array's groups.
struct ChosenGroups {
  WholeArray array;
  const Entry* groups;
  size_t size;

  __device__ Entry operator[](size_t position) const {
    const size_t group = index_of(groups[position / group_size]);
    const size_t index = group * group_size + position % group_size;
    return index < array.size ? array[index] : no_entry;
  }
};

// The grid shares out the source, and calls visit(entry) for each entry that reaches `cut`.
template <typename Source, typename Visit>
__device__ void for_each_reaching(Source source, Entry cut, Visit visit) {
  for (size_t first = size_t{blockIdx.x} * tile_size + threadIdx.x; first < source.size;
       first += size_t{gridDim.x} * tile_size) {
    Entry entries[loads_in_flight];
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      const size_t position = first + load * block_size;
      entries[load] = position < source.size ? source[position] : no_entry;
    }
#pragma unroll
    for (const Entry entry : entries) {
      if (entry != no_entry && entry >= cut) visit(entry);
    }
  }
}

// Starts as all zeros.
struct Selection {
  Entry cut;   // at least k entries reach it
  bool exact;  // exactly k do
  unsigned ticket;
  unsigned collected;
  unsigned histogram[bin_count];
};

// One block raises the cut to the start of the highest bin that k entries still reach, and clears
// the histogram for the next digit. Thread 0 has the highest bins.
__device__ void raise_cut(Selection* selection, int shift, unsigned k) {
  const unsigned top_bin = bin_count - 1 - threadIdx.x * bins_per_thread;
  unsigned counts[bins_per_thread];
  unsigned own_total = 0;
  for (unsigned step = 0; step < bins_per_thread; ++step) {
    counts[step] = selection->histogram[top_bin - step];
    own_total += counts[step];
  }
  unsigned above = block_exclusive_scan(own_total).before;
  for (unsigned step = 0; step < bins_per_thread; ++step) {
    selection->histogram[top_bin - step] = 0;
    const unsigned reaching = above + counts[step];
    if (above < k && reaching >= k) {
      selection->cut += Entry{top_bin - step} << shift;
      selection->exact = reaching == k;
    }
    above = reaching;
  }
}

// Counts the entries in bins 2^shift wide, from the cut upwards. The top bin has no upper end, so
// the entries that are already sure of a place are counted too.
template <typename Source>
__global__ void __launch_bounds__(block_size)
    find_digit(Source source, int shift, unsigned k, Selection* selection) {
  __shared__ unsigned histogram[bin_count];
  const Entry cut = selection->cut;
  if (selection->exact) return;  // the host cannot know, and launches every digit

  for (unsigned bin = threadIdx.x; bin < bin_count; bin += block_size) histogram[bin] = 0;
  __syncthreads();  // every bin is zero before anyone counts
  for_each_reaching(source, cut, [&](Entry entry) {
    atomicAdd(&histogram[min((entry - cut) >> shift, Entry{bin_count - 1})], 1U);
  });
  __syncthreads();  // the block has finished counting before its bins are passed on

  for (unsigned bin = threadIdx.x; bin < bin_count; bin += block_size) {
    if (histogram[bin] > 0) atomicAdd(&selection->histogram[bin], histogram[bin]);
  }
  if (is_last_block(&selection->ticket, gridDim.x)) raise_cut(selection, shift, k);
}

template <typename Source>
__global__ void collect(Source source, Selection* selection, Entry* chosen) {
  for_each_reaching(source, selection->cut,
                    [=](Entry entry) { chosen[atomicAdd(&selection->collected, 1U)] = entry; });
}

// The k largest of the source's entries, in no particular order. It must have that many.
template <typename Source>
Entry* select_largest(Source source, size_t k, Scratch& scratch) {
  Entry* chosen = scratch.take<Entry>(k);
  if (k == 0) return chosen;
  Selection* selection = scratch.take<Selection>(1);
  cudaMemsetAsync(selection, 0, sizeof(Selection));
  const unsigned blocks =
      grid_size(source.size, tile_size, resident_blocks(find_digit<Source>, block_size));
  for (int open_bits = 8 * sizeof(Entry); open_bits > 0; open_bits -= digit_bits) {
    find_digit<<<blocks, block_size>>>(source, std::max(open_bits - digit_bits, 0), k, selection);
  }
  collect<<<blocks, block_size>>>(source, selection, chosen);
  return chosen;
}

// A warp for each group. fmaxf gives NaN only if the group holds nothing else.
__global__ void find_group_maxima(const float* values, size_t count, float* maxima) {
  const size_t group = (size_t{blockIdx.x} * block_size + threadIdx.x) / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (group * group_size >= count) return;

  float maximum = NAN;
#pragma unroll
  for (unsigned offset = 0; offset < group_size; offset += warp_size) {
    const size_t index = group * group_size + offset + lane;
    maximum = fmaxf(maximum, index < count ? values[index] : NAN);
  }
  maximum = warp_reduce(maximum, Max{});
  if (lane == 0) maxima[group] = maximum;
}

// An element outside the k best groups is beaten by each of their k maxima, so it cannot win.
ChosenGroups best_groups(WholeArray array, size_t k, Scratch& scratch) {
  const size_t groups = ceil_div(array.size, group_size);
  float* maxima = scratch.take<float>(groups);
  find_group_maxima<<<ceil_div(groups * warp_size, block_size), block_size>>>(array.values,
                                                                              array.size, maxima);
  return {array, select_largest(WholeArray{maxima, groups}, k, scratch), k * group_size};
}

void top_k_by_radix_select(const float* values, size_t count, size_t k, unsigned* indices,
                           float* top_values, size_t* found, Scratch scratch) {
  refuse_above(max_value_count, count, "values");
  k = std::min(k, count);
  const WholeArray array{values, count};
  const bool groups_pay = k > 0 && k * group_size <= count / 2;
  Entry* chosen = groups_pay ? select_largest(best_groups(array, k, scratch), k, scratch)
                             : select_largest(array, k, scratch);
  write_answer(values, sort_descending(chosen, k, scratch), k, indices, top_values, found);
}
