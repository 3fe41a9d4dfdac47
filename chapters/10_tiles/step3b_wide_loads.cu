// Step 3b: loading a tile in wide pieces.
// Step 2 asked for four bytes at a time. Here a thread asks for 16, and for several such pieces at
// once, so that many more bytes are on their way.
#include <cstdint>

#include "parts.hpp"
#include "shared_tile.cuh"
#include "tiles.cuh"

constexpr unsigned block_size = 512;  // with pieces of one cell, 256 threads are a tenth slower
constexpr unsigned strip_width = 32;  // floats: one for each bank, and 128 bytes of global memory

// Neighbouring cells of a row, which one instruction moves. The length is 4, or else 1.
template <unsigned length>
struct alignas(length * sizeof(float)) Piece {
  float cells[length];
};

template <unsigned length>
constexpr unsigned pieces_per_thread = tile_size * tile_size / length / block_size;

// A cell of a tile.
struct Place {
  unsigned row;
  unsigned column;
};

// Whether every row of the matrix starts at a multiple of 16 bytes, as pieces of four need.
bool has_aligned_rows(const float* matrix, size_t columns) {
  // TODO
  return false;
}

// Where this thread's piece of this round begins. A warp takes `length` rows of one strip, and the
// next warp the same rows of the next strip. Each round goes on below the one before.
template <unsigned length>
__device__ Place place_of_piece(unsigned round) {
  // TODO
  return {};
}

// Copies the tile to `shared`, with 0 where the matrix cuts it short. All threads of the block call
// it, and it has no barrier.
template <unsigned length>
__device__ void load_tile(const float* matrix, size_t columns, Tile tile, SharedTile& shared) {
  // TODO: load all of this thread's pieces, and then put their cells into `shared`.
}

// The rest is given. It loads each tile, and writes it out again cell by cell.

template <unsigned length>
__global__ void copy_tiles(const float* matrix, size_t rows, size_t columns, float* copy) {
  __shared__ SharedTile shared;
  const Tile tile = tile_at(blockIdx.x, rows, columns, tile_size, tile_size);
  load_tile<length>(matrix, columns, tile, shared);
  __syncthreads();  // other threads have loaded the cells that this one writes
  for (unsigned cell = threadIdx.x; cell < tile.height * tile.width; cell += block_size) {
    const unsigned y = cell / tile.width;
    const unsigned x = cell % tile.width;
    copy[(tile.first_row + y) * columns + tile.first_column + x] = shared.at(y, x);
  }
}

void copy_through_tiles(const float* matrix, size_t rows, size_t columns, float* copy) {
  const size_t tiles = tile_count(rows, columns, tile_size, tile_size);
  if (tiles == 0) return;
  const auto kernel = has_aligned_rows(matrix, columns) ? copy_tiles<4> : copy_tiles<1>;
  kernel<<<tiles, block_size>>>(matrix, rows, columns, copy);
}
