// Step 4: a segmented reduction over runs.
// When equal keys are neighbours, no atomics are needed, and the sums come out the same every time.
// Each warp takes one long span of rows. The phases are those of a compaction: count the runs that
// end in each span, scan the counts, write. A last one mends the runs that cross spans.
#include "steps.hpp"
#include "support/block_reduce.cuh"
#include "support/block_scan.cuh"
#include "support/limit.hpp"
#include "support/operators.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned warps_per_block = block_size / warp_size;
constexpr unsigned scan_block_size = 1024;
constexpr unsigned rows_in_flight = 8;
constexpr unsigned batch_size = warp_size * rows_in_flight;

__device__ unsigned own_span() { return blockIdx.x * warps_per_block + threadIdx.x / warp_size; }

// One lane's share of a batch: the row `first`, and those 32, 64, ... rows after it.
class LaneRows {
 public:
  // The distance to the table's last row is cut down to an int, because a 64-bit comparison for
  // every load would take longer than the load.
  __device__ LaneRows(const int* keys, size_t batch, size_t count)
      : first_(batch + threadIdx.x % warp_size),
        to_last_(static_cast<int>(min(count - 1 - batch, size_t{batch_size})) -
                 static_cast<int>(threadIdx.x % warp_size)) {
#pragma unroll
    for (unsigned item = 0; item < rows_in_flight; ++item) {
      keys_[item] = load(keys, item * warp_size);
      next_keys_[item] = load(keys, item * warp_size + 1);
    }
  }

  template <typename T>
  __device__ T load(const T* column, int offset) const {
    return offset <= to_last_ ? column[first_ + offset] : 0;
  }

  __device__ int key(unsigned item) const { return keys_[item]; }

  __device__ bool ends_run(unsigned item) const {
    return keys_[item] != next_keys_[item] || static_cast<int>(item * warp_size) == to_last_;
  }

 private:
  size_t first_;
  int to_last_;
  int keys_[rows_in_flight];
  int next_keys_[rows_in_flight];
};

__global__ void count_run_ends(const int* keys, size_t count, size_t span_size, size_t* run_ends) {
  const size_t begin = own_span() * span_size;
  const size_t end = min(begin + span_size, count);
  unsigned ends = 0;
  for (size_t batch = begin; batch < end; batch += batch_size) {
    const LaneRows rows(keys, batch, count);
#pragma unroll
    for (unsigned item = 0; item < rows_in_flight; ++item) ends += rows.ends_run(item);
  }
  ends = warp_reduce(ends, Sum{});
  if (threadIdx.x % warp_size == 0) run_ends[own_span()] = ends;
}

// One block. first_runs[s] is the number of the run that the first row of span s belongs to, and
// first_runs[spans] is the number of runs.
__global__ void number_runs(const size_t* run_ends, unsigned spans, size_t* first_runs,
                            size_t* run_count) {
  const unsigned share = ceil_div(spans, scan_block_size);
  const unsigned begin = threadIdx.x * share;
  const unsigned end = min(begin + share, spans);
  size_t ends = 0;
  for (unsigned span = begin; span < end; ++span) ends += run_ends[span];

  const BlockScan<size_t> scan = block_exclusive_scan(ends);
  size_t run = scan.before;
  for (unsigned span = begin; span < end; ++span) {
    first_runs[span] = run;
    run += run_ends[span];
  }
  if (threadIdx.x == 0) first_runs[spans] = *run_count = scan.total;
}

// All 32 lanes must call it. Each gets the sum of the values from the start of its run, or from
// lane 0, up to its own. `earlier_ends` has a bit for each lower lane in which a run ends.
__device__ double warp_segmented_scan(double value, unsigned earlier_ends) {
  const unsigned lane = threadIdx.x % warp_size;
  // TODO: scan `value`, without letting a sum reach back past the start of this lane's run.
  return value;
}

// Writes every run that ends in the span, with the part of its sum that lies in the span. What
// follows the span's last end is its leftover.
__global__ void sum_spans(const int* keys, const double* values, size_t count, size_t span_size,
                          const size_t* first_runs, int* run_keys, double* run_sums,
                          double* leftovers) {
  const size_t begin = own_span() * span_size;
  const size_t end = min(begin + span_size, count);
  const unsigned lane = threadIdx.x % warp_size;
  size_t open_run = first_runs[own_span()];
  double open_sum = 0;  // matters in lane 0, and is 0 in the others

  for (size_t batch = begin; batch < end; batch += batch_size) {
    const LaneRows rows(keys, batch, count);
    double row_values[rows_in_flight];
#pragma unroll
    for (unsigned item = 0; item < rows_in_flight; ++item) {
      row_values[item] = rows.load(values, item * warp_size);
    }
#pragma unroll
    for (unsigned item = 0; item < rows_in_flight; ++item) {
      const bool ends_run = rows.ends_run(item);
      // TODO: find the lanes whose row ends a run, and scan the 32 values. The open run's sum so
      // far belongs to lane 0's row.

      // TODO: write the key and the sum of each run that ends here.

      // TODO: update open_run and open_sum for the next 32 rows.
    }
  }
  if (lane == 0) leftovers[own_span()] = open_sum;
}

// The first run to end in a span may have begun many spans earlier. The span's warp adds their
// leftovers to it, so every run has one writer.
__global__ void add_leftovers(const size_t* first_runs, const double* leftovers, double* run_sums) {
  const int span = own_span();
  const int lane = threadIdx.x % warp_size;
  const size_t run = first_runs[span];
  if (first_runs[span + 1] == run) return;  // no run ends here

  double sum = 0;
  for (int earlier = span - 1 - lane; earlier >= 0 && first_runs[earlier + 1] == run;
       earlier -= warp_size) {
    sum += leftovers[earlier];
  }
  sum = warp_reduce(sum, Sum{});
  if (lane == 0) run_sums[run] += sum;
}

void sums_of_runs(const int* keys, const double* values, size_t count, int* run_keys,
                  double* run_sums, size_t* run_count, Scratch scratch) {
  refuse_above(max_row_count, count, "rows");
  const unsigned blocks =
      grid_size(count, warps_per_block * batch_size, resident_blocks(sum_spans, block_size));
  const unsigned spans = blocks * warps_per_block;
  const size_t span_size = ceil_div(ceil_div(count, batch_size), spans) * batch_size;
  size_t* run_ends = scratch.take<size_t>(spans);
  size_t* first_runs = scratch.take<size_t>(spans + 1);
  double* leftovers = scratch.take<double>(spans);

  count_run_ends<<<blocks, block_size>>>(keys, count, span_size, run_ends);
  number_runs<<<1, scan_block_size>>>(run_ends, spans, first_runs, run_count);
  sum_spans<<<blocks, block_size>>>(keys, values, count, span_size, first_runs, run_keys, run_sums,
                                    leftovers);
  add_leftovers<<<blocks, block_size>>>(first_runs, leftovers, run_sums);
}
