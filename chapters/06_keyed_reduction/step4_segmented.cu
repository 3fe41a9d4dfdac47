// Step 4: a segmented reduction over runs.
// When equal keys are neighbours, no atomics are needed, and the sums come out the same every time.
// Each warp takes one long span of rows. A first kernel sums up each span, so that the second knows
// which run a span starts in, and what that run has gathered so far.
#include "spans.cuh"
#include "steps.hpp"
#include "support/limit.hpp"

// All 32 lanes must call it. Each gets the sum of the values from the start of its run, or from
// lane 0, up to its own. `earlier_ends` has a bit for each lower lane in which a run ends.
__device__ double warp_segmented_scan(double value, unsigned earlier_ends) {
  const unsigned lane = threadIdx.x % warp_size;
  // TODO: scan `value`, without letting a sum reach back past the start of this lane's run.
  return value;
}

// Writes every run that ends in the warp's span.
__global__ void __launch_bounds__(block_size)
    sum_spans(const int* keys, const double* values, Spans spans, int* run_keys, double* run_sums,
              size_t* run_count) {
  const unsigned lane = threadIdx.x % warp_size;
  const size_t own_ends = spans.of_warps[Spans::own()].run_ends;
  const Summary before = spans.before_own();
  const size_t past_last_run = before.run_ends + own_ends;
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == block_size - 1) *run_count = past_last_run;

  size_t open_run = before.run_ends;
  double open_sum = lane == 0 ? before.open_sum : 0;
  // The rows after the span's last end are in its summary already.
  for (size_t batch = spans.begin(); batch < spans.end() && open_run < past_last_run;
       batch += batch_size) {
    const LaneRows rows(keys, batch, spans.count);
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
  sum_spans<<<blocks, block_size>>>(keys, values, spans, run_keys, run_sums, run_count);
}
