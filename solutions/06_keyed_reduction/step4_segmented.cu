// Step 4: a segmented reduction over runs.
// When equal keys are neighbours, no atomics are needed, and the sums come out the same every time.
// Each warp takes one long span of rows. A first kernel sums up each span, so that the second knows
// which run a span starts in, and what that run has gathered so far.
#include "spans.cuh"
#include "steps.hpp"
#include "support/early_launch.cuh"
#include "support/limit.hpp"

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

// A lane's values of one batch, or 0 past the table. __ldcs tells the cache that they will not be
// needed again, so it drops them first, and keeps the keys that the first kernel left there.
__device__ void load_values(const double* values, size_t batch, size_t count,
                            double (&row_values)[rows_in_flight]) {
  const unsigned lane = threadIdx.x % warp_size;
  const int rows_left = static_cast<int>(count - batch) - static_cast<int>(lane);
  const double* first = values + batch + lane;
#pragma unroll
  for (unsigned item = 0; item < rows_in_flight; ++item) {
    const int offset = item * warp_size;
    row_values[item] = offset < rows_left ? __ldcs(first + offset) : 0;
  }
}

// Writes every run that ends in the warp's span.
__global__ void __launch_bounds__(block_size)
    sum_spans(const int* keys, const double* values, Spans spans, int* run_keys, double* run_sums,
              size_t* run_count) {
  wait_for_earlier_launch();
  const unsigned lane = threadIdx.x % warp_size;
  const size_t own_ends = spans.of_warps[Spans::own()].run_ends;
  const Summary before = spans.before_own();
  const size_t past_last_run = before.run_ends + own_ends;
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == block_size - 1) *run_count = past_last_run;

  unsigned open_run = before.run_ends;
  double open_sum = lane == 0 ? before.open_sum : 0;
  bool is_spread = false;  // whether the other lanes hold parts of the open sum too
  // The rows after the span's last end are in its summary already.
  for (size_t batch = spans.begin(); batch < spans.end() && open_run < past_last_run;
       batch += batch_size) {
    const LaneRows rows(keys, batch, spans.count);
    double row_values[rows_in_flight];
    load_values(values, batch, spans.count, row_values);
#pragma unroll
    for (unsigned item = 0; item < rows_in_flight; ++item) {
      const bool ends_run = rows.ends_run(item);
      const unsigned ends = __ballot_sync(all_lanes, ends_run);
      if (ends == 0) {  // all 32 rows belong to the open run, so they need no scan
        open_sum += row_values[item];
        is_spread = true;
        continue;
      }
      if (is_spread) {
        const double gathered = warp_reduce(open_sum, Sum{});
        open_sum = lane == 0 ? gathered : 0;
        is_spread = false;
      }
      const unsigned earlier_ends = ends & ((1U << lane) - 1);
      const double sum = warp_segmented_scan(open_sum + row_values[item], earlier_ends);
      if (ends_run) {
        const unsigned run = open_run + __popc(earlier_ends);
        run_keys[run] = rows.key(item);
        run_sums[run] = sum;
      }
      open_run += __popc(ends);
      const double unfinished = __shfl_sync(all_lanes, ends_run ? 0 : sum, warp_size - 1);
      open_sum = lane == 0 ? unfinished : 0;
    }
  }
}

void sums_of_runs(const int* keys, const double* values, size_t count, int* run_keys,
                  double* run_sums, size_t* run_count, Scratch scratch) {
  refuse_above(max_row_count, count, "rows");
  const unsigned blocks =
      grid_size(count, warps_per_block * batch_size, resident_blocks(sum_spans, block_size));
  const unsigned warps = blocks * warps_per_block;
  const Spans spans{count, ceil_div(ceil_div(count, batch_size), warps) * batch_size,
                    scratch.take<Summary>(warps), scratch.take<Summary>(blocks)};
  summarise_spans<<<blocks, block_size>>>(keys, values, spans);
  launch_early(sum_spans, blocks, block_size, keys, values, spans, run_keys, run_sums, run_count);
}
