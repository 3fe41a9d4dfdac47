// Step 2: a transpose through a shared tile.
// Step 1 wrote each cell to a sector of its own. Here a block reads a tile along the input's rows
// and writes it along the output's rows, so the turn happens in shared memory.
#include "steps.hpp"
#include "tiles.cuh"

constexpr unsigned tile_size = warp_size;  // a warp moves one row of the tile at a time
constexpr unsigned warps_per_block = 4;

// The block has warp_size threads in x and warps_per_block in y.
__global__ void turn_tiles(const float* matrix, size_t rows, size_t columns, float* transposed) {
  __shared__ float cells[tile_size][tile_size];
  const Tile tile = tile_at(blockIdx.x, rows, columns, tile_size, tile_size);
  const unsigned lane = threadIdx.x;

  for (unsigned y = threadIdx.y; y < tile.height; y += warps_per_block) {
    if (lane < tile.width) {
      cells[y][lane] = matrix[(tile.first_row + y) * columns + tile.first_column + lane];
    }
  }
  __syncthreads();  // a column of the tile holds cells that every warp has loaded

  // The lanes now run down a column of the tile, so height and width change places.
  for (unsigned x = threadIdx.y; x < tile.width; x += warps_per_block) {
    if (lane < tile.height) {
      transposed[(tile.first_column + x) * rows + tile.first_row + lane] = cells[lane][x];
    }
  }
}

void transpose_tiles(const float* matrix, size_t rows, size_t columns, float* transposed) {
  const size_t tiles = tile_count(rows, columns, tile_size, tile_size);
  if (tiles == 0) return;
  turn_tiles<<<tiles, dim3(warp_size, warps_per_block)>>>(matrix, rows, columns, transposed);
}
