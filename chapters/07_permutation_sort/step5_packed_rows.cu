// Step 5: gather whole rows.
// Step 1 fetched a 32-byte sector for every 4-byte cell. Here up to 16 columns are first packed
// into a record for each row, so that one jump into memory brings a whole row.
#include <algorithm>

#include "find_order.cuh"
#include "steps.hpp"

constexpr unsigned block_size = 256;
constexpr unsigned quad_width = 4;     // a thread moves one float4 of a record
constexpr unsigned record_width = 16;  // 64 bytes, two whole sectors

struct alignas(16) Quad {
  float cells[quad_width];
};

// In both kernels threadIdx.x picks the quad and threadIdx.y the row, so neighbouring lanes share
// a record, and a warp covers at least 8 neighbouring rows: a whole sector of each column.
__global__ void pack_rows(const float* const* columns, unsigned width, size_t rows, Quad* records) {
  const size_t row = size_t{blockIdx.x} * blockDim.y + threadIdx.y;
  if (row >= rows) return;
  // TODO: write this thread's quad of the row's record. Only `width` columns exist.
}

__global__ void gather_rows(const Quad* records, const unsigned* order, unsigned width, size_t rows,
                            float* const* __restrict__ sorted_columns) {
  const size_t place = size_t{blockIdx.x} * blockDim.y + threadIdx.y;
  if (place >= rows) return;
  // TODO: with one load, fetch this thread's quad of the record that belongs in `place`, and hand
  // its cells out to their columns.
}

// A lone column has no neighbours to share the jump with.
__global__ void gather_column(const float* const* column, const unsigned* order, size_t rows,
                              float* const* sorted_column) {
  const size_t place = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (place < rows) (*sorted_column)[place] = (*column)[order[place]];
}

// A power of two, so that no record straddles a 64-byte boundary.
unsigned quads_per_record(unsigned width) {
  unsigned quads = 1;
  while (quads * quad_width < width) quads *= 2;
  return quads;
}

void sort_table_packed(const float* keys, const float* const* columns, unsigned column_count,
                       size_t rows, unsigned* order, float* const* sorted_columns,
                       Scratch scratch) {
  if (rows == 0) return;
  find_order(keys, rows, order, scratch);
  Quad* records = scratch.take<Quad>(rows * quads_per_record(std::min(column_count, record_width)));

  for (unsigned first = 0; first < column_count; first += record_width) {
    const unsigned width = std::min(column_count - first, record_width);
    if (width == 1) {
      gather_column<<<ceil_div(rows, block_size), block_size>>>(columns + first, order, rows,
                                                                sorted_columns + first);
    } else {
      const dim3 block(quads_per_record(width), block_size / quads_per_record(width));
      const size_t blocks = ceil_div(rows, block.y);
      pack_rows<<<blocks, block>>>(columns + first, width, rows, records);
      gather_rows<<<blocks, block>>>(records, order, width, rows, sorted_columns + first);
    }
  }
}
