// Step 3: radix select.
// Step 2 read the values once for each winner. Here a few histograms find the cut, a number that k
// entries reach, digit by digit. They run twice: on a small sample, to guess the cut, and then on
// the few entries that reach the guess. So the whole array is read just once.
#include <algorithm>

#include "candidates.cuh"
#include "growing_bins.cuh"
#include "sample.cuh"
#include "sort_entries.cuh"
#include "steps.hpp"
#include "support/block_scan.cuh"
#include "support/cooperative.cuh"
#include "support/limit.hpp"

constexpr unsigned block_size = 1024;
constexpr unsigned sample_size = block_size;
constexpr unsigned shortest_stretch = 8;  // in a shorter array, a guess costs more than it saves
constexpr int entry_bits = 8 * sizeof(Entry);
constexpr int digit_bits = 11;
constexpr int fine_bits = digit_bits - 6;  // the growing bins cover 2^6 powers of two
constexpr unsigned most_rounds = 1 + ceil_div(entry_bits, digit_bits);
constexpr unsigned bin_count = 1U << digit_bits;
constexpr unsigned bins_per_thread = bin_count / block_size;

struct Cut {
  Entry lowest;
  unsigned reaching;  // how many entries reach it: at least k
};

// Counts the list's entries in bins 2^shift wide, from the cut upwards. The top bin has no upper
// end, so the entries that are already sure of a place are counted too.
__device__ void count_digits(List list, Entry cut, int shift, unsigned* histogram) {
  // TODO: clear `histogram`, which is in shared memory.

  // TODO: count the entries that reach the cut. list.for_each_reaching shares them out.
}

// The whole block must call it. All get the start of the highest bin that k entries still reach.
// Thread 0 has the highest bins.
__device__ Cut raise_cut(Entry cut, const unsigned* histogram, int shift, unsigned k) {
  const unsigned top_bin = bin_count - 1 - threadIdx.x * bins_per_thread;
  // TODO: find how many entries lie above this thread's bins_per_thread bins.

  // TODO: in the thread whose bin holds the k-th largest entry, work out the new cut and how many
  // entries reach it.

  // TODO: pass that on to all threads.
  return {cut, k};
}

// What the blocks add up together.
struct Totals {
  unsigned histograms[most_rounds * bin_count];
  unsigned collected;
};

// The whole grid must call it. A memset before the kernel would take longer than this barrier.
__device__ void clear_totals(Totals* totals) {
  const unsigned thread = blockIdx.x * block_size + threadIdx.x;
  if (thread == 0) totals->collected = 0;
  if (gridDim.x == 1) return;  // a lone block pools no counts
  for (unsigned bin = thread; bin < most_rounds * bin_count; bin += gridDim.x * block_size) {
    totals->histograms[bin] = 0;
  }
  cooperative_groups::this_grid().sync();  // all is zero before any block adds to it
}

// Where a search counts. Without `totals`, each block searches by itself.
struct Counters {
  unsigned* histogram;  // in shared memory
  Totals* totals;
};

// Returns the counts of all the blocks that search together.
__device__ const unsigned* pool_counts(Counters counters, unsigned round) {
  const unsigned* own = counters.histogram;
  __syncthreads();  // the block has finished counting before its bins are read
  if (counters.totals == nullptr || gridDim.x == 1) return own;
  unsigned* pooled = &counters.totals->histograms[round * bin_count];
  for (unsigned bin = threadIdx.x; bin < bin_count; bin += block_size) {
    if (own[bin] > 0) atomicAdd(&pooled[bin], own[bin]);
  }
  cooperative_groups::this_grid().sync();  // every block has added its counts before any reads them
  return pooled;
}

// How many entries may reach the final cut: at least k, and at most `room`.
struct Goal {
  unsigned k;
  unsigned room;
};

struct Search {
  Cut cut;
  int open_bits;  // the k-th entry is less than 2^open_bits above the cut
};

__device__ Search fresh_search(unsigned entries) { return {{no_entry, entries}, entry_bits}; }

// Raises the cut until it meets the goal. Round 0 is left to check_guess.
__device__ Cut find_cut(List list, Search search, Goal goal, Counters counters) {
  for (unsigned round = 1; round < most_rounds && search.cut.reaching > goal.room; ++round) {
    const int shift = max(search.open_bits - digit_bits, 0);
    count_digits(list, search.cut.lowest, shift, counters.histogram);
    search = {raise_cut(search.cut.lowest, pool_counts(counters, round), shift, goal.k), shift};
  }
  return search.cut;
}

// Every block draws the same sample and finds the same guess, so none has to wait for another.
__device__ Entry guess_cut(const float* values, unsigned count, unsigned rank, List sample,
                           unsigned* histogram) {
  sample[threadIdx.x] = sampled_entry(values, count / sample_size, threadIdx.x);
  sample.size = sample_size;
  return find_cut(sample, fresh_search(sample_size), {rank, rank}, {histogram, nullptr}).lowest;
}

// The first round after a guess. The k-th entry may lie just above the guess or far above it, so
// the bins grow with the distance. If the guess was too high, the search must begin afresh.
__device__ Search check_guess(List list, Entry guess, unsigned count, unsigned k,
                              Counters counters) {
  // raise_cut needs k entries. Block 0 adds k to bin 0, so a guess that is too high ends there.
  for (unsigned bin = threadIdx.x; bin < bin_count; bin += block_size) {
    counters.histogram[bin] = bin == 0 && blockIdx.x == 0 ? k : 0;
  }
  __syncthreads();  // every bin is set before anyone counts
  list.for_each_reaching(guess, [&](Entry entry) {
    atomicAdd(&counters.histogram[growing_bin(entry - guess, fine_bits)], 1U);
  });
  // With a cut of 0 and a shift of 0, raise_cut gives the bin's number.
  const auto [bin, reaching] = raise_cut(0, pool_counts(counters, 0), 0, k);
  if (bin == 0) return fresh_search(count);
  const BinRange range = range_of_bin(bin, fine_bits);
  return {{guess + range.start, reaching}, range.shift};
}

// Fills the goal.room places of `chosen`, in any order. The k largest entries are among them. Each
// block has `list_room` entries of `lists`.
template <unsigned LoadsInFlight>
__global__ void __launch_bounds__(block_size, 1)
    find_largest(const float* values, unsigned count, Goal goal, unsigned sample_rank,
                 Totals* totals, Entry* lists, size_t list_room, Entry* chosen) {
  __shared__ unsigned histogram[bin_count];
  __shared__ Entry shared_list[shared_list_size];
  const Counters counters{histogram, totals};
  List list{shared_list, lists + blockIdx.x * list_room, 0};
  clear_totals(totals);

  Search search = fresh_search(count);
  if (sample_rank < sample_size) {
    const Entry guess = guess_cut(values, count, sample_rank, list, histogram);
    list.size = keep_reaching<LoadsInFlight>(values, count, guess, list);
    search = check_guess(list, guess, count, goal.k, counters);
  }
  if (search.cut.lowest == no_entry) {  // no guess, or an unlucky one
    list.size = keep_reaching<LoadsInFlight>(values, count, no_entry, list);
  }
  const Cut cut = find_cut(list, search, goal, counters);
  collect(list, cut.lowest, &totals->collected, chosen);

  // The sort needs entries that all differ. This padding is below every real one, even a NaN's.
  const unsigned place = cut.reaching + blockIdx.x * block_size + threadIdx.x;
  if (place < goal.room) chosen[place] = place;
}

template <unsigned LoadsInFlight>
void select_largest(const float* values, unsigned count, Goal goal, Entry* chosen,
                    Scratch scratch) {
  const unsigned stretch = count / sample_size;
  const unsigned rank = stretch < shortest_stretch ? sample_size : safe_rank(goal.k, stretch);
  // A second block on each multiprocessor would make every grid barrier slower.
  const size_t tile_size = elements_per_round<float, LoadsInFlight>(block_size);
  const unsigned blocks = grid_size(count, tile_size, multiprocessor_count());
  // A block's tiles fit, and the part in shared memory leaves room for the array's unaligned ends.
  const size_t list_room = ceil_div(count, blocks * tile_size) * tile_size;
  Totals* totals = scratch.take<Totals>(1);
  Entry* lists = scratch.take<Entry>(blocks * list_room);
  launch_cooperatively(find_largest<LoadsInFlight>, blocks, block_size, values, count, goal, rank,
                       totals, lists, list_room, chosen);
}

void top_k_by_radix_select(const float* values, size_t count, size_t k, unsigned* indices,
                           float* top_values, size_t* found, Scratch scratch) {
  refuse_above(max_value_count, count, "values");
  k = std::min(k, count);
  if (k == 0) return write_answer(values, nullptr, 0, indices, top_values, found);

  // Sorting a few losers with the winners takes less time than another round to remove them.
  const size_t spare = k / 32 + std::min<size_t>(count / sample_size, 128);
  const size_t most_threads = size_t{multiprocessor_count()} * block_size;  // each pads one place
  const size_t losers = std::min({spare, count - k, most_threads});
  const Goal goal{static_cast<unsigned>(k), static_cast<unsigned>(k + losers)};
  Entry* chosen = scratch.take<Entry>(goal.room);
  // A long array needs many loads in flight. A short one needs small tiles, to occupy all blocks.
  const bool is_long = count / multiprocessor_count() > 4 * elements_per_round<float>(block_size);
  const auto select = is_long ? select_largest<default_loads_in_flight> : select_largest<1>;
  select(values, count, goal, chosen, scratch);
  sort_and_write_answer(values, chosen, k, indices, top_values, found, scratch, losers);
}
