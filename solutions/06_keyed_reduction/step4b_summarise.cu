// Step 4b: summarising a span.
// Each warp takes one long span of rows, and finds out the two things that later spans need to know
// of it: how many runs end in it, and the sum of the rows after the last of those ends.
#include <cstdint>

#include "parts.hpp"
#include "support/block_reduce.cuh"
#include "support/early_launch.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned warps_per_block = block_size / warp_size;
constexpr unsigned rows_in_flight = 8;
constexpr unsigned batch_size = warp_size * rows_in_flight;

// The summary of two neighbouring stretches, from step 4a.
struct Join {
  __device__ Summary operator()(Summary earlier, Summary later) const {
    return {earlier.run_ends + later.run_ends,
            later.run_ends > 0 ? later.open_sum : earlier.open_sum + later.open_sum};
  }
};

// Passed to the kernel by value. A span may lie partly or wholly past the table's last row.
struct Spans {
  size_t count;  // of rows
  size_t size;   // of a span: whole batches
  Summary* of_warps;
  Summary* of_blocks;
  // Only step 4's solution asks for these: a byte for each lane of each batch, whose bit `item` is
  // ends_run(item).
  uint8_t* marks = nullptr;

  __device__ static unsigned own() {
    return blockIdx.x * warps_per_block + threadIdx.x / warp_size;
  }
  __device__ size_t begin() const { return own() * size; }
  __device__ size_t end() const { return min(begin() + size, count); }
  __device__ uint8_t& own_marks(size_t batch) const {
    return marks[batch / rows_in_flight + threadIdx.x % warp_size];
  }
};

// One lane's share of a batch. Its item 0 is row batch + lane, and each further item is 32 rows on.
class LaneRows {
 public:
  // Loads all the keys that key() and ends_run() need. `batch` is a row of the table.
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

  // The column's element `offset` rows after this lane's item 0, or 0 if the table ends before it.
  template <typename T>
  __device__ T load(const T* column, int offset) const {
    return offset <= to_last_ ? column[first_ + offset] : 0;
  }

  __device__ int key(unsigned item) const { return keys_[item]; }

  // True if the next row has another key, or if this is the table's last row. False past the table.
  __device__ bool ends_run(unsigned item) const {
    return keys_[item] != next_keys_[item] || static_cast<int>(item * warp_size) == to_last_;
  }

 private:
  size_t first_;
  int to_last_;
  int keys_[rows_in_flight];
  int next_keys_[rows_in_flight];
};

// Writes the summary of each warp's span to spans.of_warps, and that of each block's eight spans
// together to spans.of_blocks. A span without rows has the summary Summary{}.
__global__ void __launch_bounds__(block_size)
    summarise_spans(const int* keys, const double* values, Spans spans) {
  const unsigned lane = threadIdx.x % warp_size;
  unsigned run_ends = 0;
  double open_sum = 0;
  // Backwards, because values are needed only until the walk meets the end of a run.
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

// The rest is given.
void summarise_rows(const int* keys, const double* values, size_t count, size_t span_size,
                    unsigned blocks, Summary* of_warps, Summary* of_blocks) {
  summarise_spans<<<blocks, block_size>>>(keys, values,
                                          Spans{count, span_size, of_warps, of_blocks});
}
