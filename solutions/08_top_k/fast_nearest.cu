// The four nearest neighbours of each row.
// A warp reads a row once, and each lane keeps the four best of its own columns in registers. Any
// of the row's four best is among the four best of its lane, so the lanes' lists are enough.
#include "exercises.hpp"
#include "support/block_reduce.cuh"

using Key = unsigned long long;

constexpr unsigned block_size = 128;
constexpr Key farthest = ~Key{0};  // above every column's key

// The nearer column has the smaller key, and the lower half of a key is its column.
__device__ Key key_of(unsigned distance, unsigned column) { return Key{distance} << 32 | column; }

// The smallest keys so far, in ascending order. After unrolling, every index is a constant, so the
// array stays in registers.
struct Shortlist {
  Key keys[neighbour_count] = {farthest, farthest, farthest, farthest};

  __device__ void insert(Key key) {
#pragma unroll
    for (Key& kept : keys) {
      const Key larger = max(kept, key);
      kept = min(kept, key);
      key = larger;
    }
  }

  __device__ void drop_first() {
#pragma unroll
    for (unsigned slot = 1; slot < neighbour_count; ++slot) keys[slot - 1] = keys[slot];
    keys[neighbour_count - 1] = farthest;
  }
};

// All lanes get the result.
__device__ Key warp_min(Key key) {
  key = warp_reduce(key, [](Key left, Key right) { return min(left, right); });
  return __shfl_sync(all_lanes, key, 0);
}

__global__ void find_nearest(const unsigned* distances, unsigned rows, unsigned columns,
                             unsigned* nearest) {
  const size_t row = (size_t{blockIdx.x} * block_size + threadIdx.x) / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (row >= rows) return;

  Shortlist shortlist;
#pragma unroll 4
  for (unsigned column = lane; column < columns; column += warp_size) {
    shortlist.insert(key_of(distances[row * columns + column], column));
  }
  for (unsigned place = 0; place < neighbour_count; ++place) {
    const Key winner = warp_min(shortlist.keys[0]);
    if (shortlist.keys[0] == winner) {
      nearest[row * neighbour_count + place] = static_cast<unsigned>(winner);
      shortlist.drop_first();
    }
  }
}

void nearest_four(const unsigned* distances, unsigned rows, unsigned columns, unsigned* nearest) {
  if (rows == 0) return;
  const size_t blocks = ceil_div(rows, block_size / warp_size);
  find_nearest<<<blocks, block_size>>>(distances, rows, columns, nearest);
}
