// Given to step 4: the rows are cut into one long span for each warp, and a first kernel sums up
// what the later spans need to know of each.
//
// Taught in step 6.4a: Join.
// Taught in step 6.4b: LaneRows, summarise_spans.
// Taught in step 6.4c: Spans.
#pragma once

#include <cstdint>

#include "support/block_reduce.cuh"
#include "support/early_launch.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned warps_per_block = block_size / warp_size;
constexpr unsigned rows_in_flight = 8;
constexpr unsigned batch_size = warp_size * rows_in_flight;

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

// All that the rows after a stretch need to know of it. Summary{} is that of no rows.
struct Summary {
  size_t run_ends;
  double open_sum;  // of the rows after the last end, whose run goes on
};

// The summary of two neighbouring stretches. It is associative, but the order matters.
struct Join {
  __device__ Summary operator()(Summary earlier, Summary later) const {
    return {earlier.run_ends + later.run_ends,
            later.run_ends > 0 ? later.open_sum : earlier.open_sum + later.open_sum};
  }
};

// Passed to the kernels by value.
struct Spans {
  size_t count;  // of rows
  size_t size;   // of a span: whole batches
  Summary* of_warps;
  Summary* of_blocks;
  // If it is given, it gets a byte for each lane of each batch: bit `item` is ends_run(item).
  uint8_t* marks = nullptr;

  __device__ static unsigned own() {
    return blockIdx.x * warps_per_block + threadIdx.x / warp_size;
  }
  __device__ size_t begin() const { return own() * size; }
  __device__ size_t end() const { return min(begin() + size, count); }
  __device__ uint8_t& own_marks(size_t batch) const {
    return marks[batch / rows_in_flight + threadIdx.x % warp_size];
  }

  // The whole block must call it. Every lane gets the summary of all rows before its warp's span.
  __device__ Summary before_own() const {
    __shared__ Summary before_block;
    const unsigned lane = threadIdx.x % warp_size;
    const unsigned warp = threadIdx.x / warp_size;
    Summary in_block = lane < warp ? of_warps[own() - warp + lane] : Summary{};
    const unsigned share = ceil_div(blockIdx.x, block_size);
    Summary blocks{};
    for (unsigned block = threadIdx.x * share; block < min((threadIdx.x + 1) * share, blockIdx.x);
         ++block) {
      blocks = Join{}(blocks, of_blocks[block]);
    }
    in_block = warp_reduce(in_block, Join{});
    blocks = block_reduce(blocks, Join{}, Summary{});
    if (threadIdx.x == 0) before_block = blocks;
    __syncthreads();  // thread 0 has written it before the other warps read it
    const Summary all = Join{}(before_block, in_block);
    return {__shfl_sync(all_lanes, all.run_ends, 0), __shfl_sync(all_lanes, all.open_sum, 0)};
  }
};

// Walks the span backwards, because it needs values only until it meets a run's end.
__global__ void __launch_bounds__(block_size)
    summarise_spans(const int* keys, const double* values, Spans spans) {
  const unsigned lane = threadIdx.x % warp_size;
  unsigned run_ends = 0;
  double open_sum = 0;
  for (size_t batch = spans.begin() + spans.size; batch > spans.begin();) {
    batch -= batch_size;
    if (batch >= spans.count) continue;
    const LaneRows rows(keys, batch, spans.count);
    double row_values[rows_in_flight] = {};
    if (run_ends == 0) {
#pragma unroll
      for (unsigned item = 0; item < rows_in_flight; ++item) {
        row_values[item] = rows.load(values, item * warp_size);
      }
    }
    unsigned marks = 0;
#pragma unroll
    for (int item = rows_in_flight - 1; item >= 0; --item) {
      const unsigned ends = __ballot_sync(all_lanes, rows.ends_run(item));
      if (run_ends == 0 && ends >> lane == 0) open_sum += row_values[item];
      run_ends += __popc(ends);
      marks |= rows.ends_run(item) << item;
    }
    if (spans.marks != nullptr) spans.own_marks(batch) = marks;
  }
  let_next_launch_begin();
  const Summary span{run_ends, warp_reduce(open_sum, Sum{})};
  if (lane == 0) spans.of_warps[Spans::own()] = span;
  const Summary block = block_reduce(lane == 0 ? span : Summary{}, Join{}, Summary{});
  if (threadIdx.x == 0) spans.of_blocks[blockIdx.x] = block;
}
