// A sparse matrix times a vector.
// The warps share out the entries, not the rows, so a long row is no more work for a warp than many
// short ones. An entry's key is its row, and the rest is a segmented reduction.
#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr size_t span_size = 512;  // entries for each warp: enough to pay for two long searches
constexpr size_t entries_per_block = block_size / warp_size * span_size;

// The row of `entry`, which is one of the rows from `low` to `high`. It is the last row that starts
// at or before the entry, since empty rows start where the next row does.
__device__ unsigned row_of(const int* row_starts, int entry, unsigned low, unsigned high) {
  while (low < high) {
    const unsigned middle = high - (high - low) / 2;
    if (row_starts[middle] <= entry) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

// All 32 lanes must call it. Each gets the sum of its row's terms up to its own. The rows ascend
// from lane to lane, so two lanes with the same row have no other row between them.
__device__ double scan_within_rows(double term, unsigned row) {
  const unsigned lane = threadIdx.x % warp_size;
  for (unsigned reach = 1; reach < warp_size; reach *= 2) {
    const double lower_term = __shfl_up_sync(all_lanes, term, reach);
    const unsigned lower_row = __shfl_up_sync(all_lanes, row, reach);
    if (lane >= reach && lower_row == row) term += lower_term;
  }
  return term;
}

// `product` must start at zero.
__global__ void multiply_spans(const int* row_starts, unsigned row_count, const int* columns,
                               const double* entries, size_t count, const double* vector,
                               double* product) {
  const unsigned lane = threadIdx.x % warp_size;
  const size_t begin = blockIdx.x * entries_per_block + threadIdx.x / warp_size * span_size;
  const size_t end = min(begin + span_size, count);
  if (begin >= count) return;

  const unsigned last_row = row_of(row_starts, end - 1, 0, row_count - 1);
  unsigned row = row_of(row_starts, begin, 0, last_row);
  double carried = 0;  // in lane 0: what its row has gathered in this span's earlier rounds
  for (size_t first = begin; first < end; first += warp_size) {
    const size_t entry = first + lane;
    double term = 0;
    bool ends_piece = false;
    if (entry < end) {
      row = row_of(row_starts, entry, row, last_row);
      term = entries[entry] * vector[columns[entry]];
      ends_piece = entry + 1 == end || entry + 1 == static_cast<size_t>(row_starts[row + 1]);
    }
    const double piece = scan_within_rows(carried + term, row);
    if (ends_piece) atomicAdd(&product[row], piece);  // other spans may hold pieces of this row
    const double open_piece = __shfl_sync(all_lanes, ends_piece ? 0 : piece, warp_size - 1);
    carried = lane == 0 ? open_piece : 0;
  }
}

void multiply_sparse(const int* row_starts, size_t row_count, const int* columns,
                     const double* entries, size_t count, const double* vector, double* product,
                     Scratch) {
  cudaMemsetAsync(product, 0, row_count * sizeof(*product));
  if (count == 0) return;
  multiply_spans<<<ceil_div(count, entries_per_block), block_size>>>(
      row_starts, row_count, columns, entries, count, vector, product);
}
