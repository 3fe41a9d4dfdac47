// Step 4b: summarising a span.
// Each warp takes one long span of rows, and finds out the two things that later spans need to know
// of it: how many runs end in it, and the sum of the rows after the last of those ends.
#include "parts.hpp"
#include "support/block_reduce.cuh"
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

  __device__ static unsigned own() {
    return blockIdx.x * warps_per_block + threadIdx.x / warp_size;
  }
  __device__ size_t begin() const { return own() * size; }
  __device__ size_t end() const { return min(begin() + size, count); }
};

// One lane's share of a batch. Its item 0 is row batch + lane, and each further item is 32 rows on.
class LaneRows {
 public:
  // Loads all the keys that key() and ends_run() need. `batch` is a row of the table.
  __device__ LaneRows(const int* keys, size_t batch, size_t count) {
    // TODO: remember where this lane's rows are and where the table ends, and load the keys.
  }

  // The column's element `offset` rows after this lane's item 0, or 0 if the table ends before it.
  template <typename T>
  __device__ T load(const T* column, int offset) const {
    // TODO
    return 0;
  }

  __device__ int key(unsigned item) const { return keys_[item]; }

  // True if the next row has another key, or if this is the table's last row. False past the table.
  __device__ bool ends_run(unsigned item) const {
    // TODO
    return false;
  }

 private:
  int keys_[rows_in_flight];
  // TODO: the other members that you need.
};

// Writes the summary of each warp's span to spans.of_warps, and that of each block's eight spans
// together to spans.of_blocks. A span without rows has the summary Summary{}.
__global__ void __launch_bounds__(block_size)
    summarise_spans(const int* keys, const double* values, Spans spans) {
  // TODO: walk the span in batches. Count the ends, and add up the values after the last one.

  // TODO: write the warp's summary, and then the block's.
}

// The rest is given.
void summarise_rows(const int* keys, const double* values, size_t count, size_t span_size,
                    unsigned blocks, Summary* of_warps, Summary* of_blocks) {
  summarise_spans<<<blocks, block_size>>>(keys, values,
                                          Spans{count, span_size, of_warps, of_blocks});
}
