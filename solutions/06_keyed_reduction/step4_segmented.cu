// Step 4: a segmented reduction over runs.
// When equal keys are neighbours, no atomics are needed, and the sums come out the same every time.
// Each warp takes one long span of rows. A first kernel sums up each span, so that the second knows
// which run a span starts in, and what that run has gathered so far.
#include <algorithm>

#include "spans.cuh"
#include "steps.hpp"
#include "support/early_launch.cuh"
#include "support/limit.hpp"

constexpr unsigned blocks_per_multiprocessor =
    4;  // any more, and a batch would not fit in registers

// All 32 lanes must call it. Each gets the sum of the values from the start of its run, or from
// lane 0, up to its own. `earlier_ends` has a bit for each lower lane in which a run ends.
__device__ double warp_segmented_scan(double value, unsigned earlier_ends) {
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned run_start = warp_size - __clz(earlier_ends);
#pragma unroll
  for (unsigned distance = 1; distance < warp_size; distance *= 2) {
    const double earlier = __shfl_up_sync(all_lanes, value, distance);
    if (lane - run_start >= distance) value += earlier;
  }
  return value;
}

// All 32 lanes must call it, and all get the sum.
__device__ double warp_sum(double value) {
#pragma unroll
  for (unsigned distance = 1; distance < warp_size; distance *= 2) {
    value += __shfl_xor_sync(all_lanes, value, distance);
  }
  return value;
}

// The sum so far of the run that a warp has reached. A scan is slow, so the lanes keep parts of
// that sum for as long as they can.
class OpenSum {
 public:
  __device__ explicit OpenSum(double sum) { set(sum); }

  // Takes the next 32 rows. A lane whose row ends a run gets the sum of that run.
  __device__ double add(double value, unsigned ends, unsigned earlier_ends) {
    if (ends == 0) {
      part_ += value;
      is_spread_ = true;
      return 0;
    }
    if (__popc(ends) == 1) {  // the rows belong to two runs, and only the first needs its sum now
      const double sum = warp_sum(earlier_ends == 0 ? part_ + value : part_);
      part_ = earlier_ends == 0 ? 0 : value;
      is_spread_ = true;
      return sum;
    }
    if (is_spread_) set(warp_sum(part_));
    const double sum = warp_segmented_scan(part_ + value, earlier_ends);
    constexpr unsigned last_lane = warp_size - 1;
    set(__shfl_sync(all_lanes, ends >> last_lane != 0 ? 0 : sum, last_lane));
    return sum;
  }

 private:
  __device__ void set(double sum) {
    part_ = threadIdx.x % warp_size == 0 ? sum : 0;
    is_spread_ = false;
  }

  double part_;
  bool is_spread_;  // whether other lanes than lane 0 hold a part
};

// One lane's share of a batch. The first kernel has marked the rows that end a run, and only their
// keys are read again.
struct MarkedRows {
  unsigned marks;
  double values[rows_in_flight];  // 0 past the table
  int keys[rows_in_flight];

  __device__ bool ends_run(unsigned item) const { return (marks >> item & 1) != 0; }
};

__device__ MarkedRows load_rows(const int* keys, const double* values, Spans spans, size_t batch) {
  const size_t first = batch + threadIdx.x % warp_size;
  const int rows_left = static_cast<int>(spans.count - first);
  MarkedRows rows{};
  if (rows_left > 0) rows.marks = spans.own_marks(batch);
#pragma unroll
  for (unsigned item = 0; item < rows_in_flight; ++item) {
    const int offset = item * warp_size;
    // __ldcs tells the cache that the value will not be needed again.
    if (offset < rows_left) rows.values[item] = __ldcs(values + first + offset);
  }
#pragma unroll
  for (unsigned item = 0; item < rows_in_flight; ++item) {
    if (rows.ends_run(item)) rows.keys[item] = keys[first + item * warp_size];
  }
  return rows;
}

// Writes every run that ends in the warp's span.
__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    sum_spans(const int* keys, const double* values, Spans spans, int* run_keys, double* run_sums,
              size_t* run_count) {
  wait_for_earlier_launch();
  const unsigned lane = threadIdx.x % warp_size;
  const size_t own_ends = spans.of_warps[Spans::own()].run_ends;
  MarkedRows rows = load_rows(keys, values, spans, spans.begin());  // they arrive during the join
  const Summary before = spans.before_own();
  const unsigned past_last_run = before.run_ends + own_ends;
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == block_size - 1) *run_count = past_last_run;

  unsigned open_run = before.run_ends;
  OpenSum open_sum(before.open_sum);
  // The rows after the span's last end are in its summary already.
  for (size_t batch = spans.begin(); open_run < past_last_run; batch += batch_size) {
    if (batch != spans.begin()) rows = load_rows(keys, values, spans, batch);
#pragma unroll
    for (unsigned item = 0; item < rows_in_flight; ++item) {
      const unsigned ends = __ballot_sync(all_lanes, rows.ends_run(item));
      const unsigned earlier_ends = ends & ((1U << lane) - 1);
      const double sum = open_sum.add(rows.values[item], ends, earlier_ends);
      if (rows.ends_run(item)) {
        const unsigned run = open_run + __popc(earlier_ends);
        run_keys[run] = rows.keys[item];
        run_sums[run] = sum;
      }
      open_run += __popc(ends);
    }
  }
}

// A wave is as many blocks as run at once. Spans of short runs take longest, and in a single wave
// the device would wait for them half idle. But short spans spend their time on the summaries.
unsigned blocks_for(size_t count) {
  constexpr size_t most_waves = 4;
  constexpr size_t shortest_span = 12 * batch_size;
  const unsigned wave = resident_blocks(sum_spans, block_size);
  const size_t waves =
      std::clamp<size_t>(count / (wave * warps_per_block * shortest_span), 1, most_waves);
  return grid_size(count, warps_per_block * batch_size, waves * wave);
}

void sums_of_runs(const int* keys, const double* values, size_t count, int* run_keys,
                  double* run_sums, size_t* run_count, Scratch scratch) {
  refuse_above(max_row_count, count, "rows");
  const unsigned blocks = blocks_for(count);
  const unsigned warps = blocks * warps_per_block;
  const size_t batches = ceil_div(count, batch_size);
  const Spans spans{count, ceil_div(batches, warps) * batch_size, scratch.take<Summary>(warps),
                    scratch.take<Summary>(blocks), scratch.take<uint8_t>(batches * warp_size)};
  summarise_spans<<<blocks, block_size>>>(keys, values, spans);
  launch_early(sum_spans, blocks, block_size, keys, values, spans, run_keys, run_sums, run_count);
}
