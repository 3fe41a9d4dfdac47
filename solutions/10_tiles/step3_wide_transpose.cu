// Step 3: a transpose without bank conflicts, with wide loads and stores.
// Step 2 waited for one bank, and had few bytes on their way. Here the tile is padded and four
// times as large, and cells move in pieces of four wherever the rows are aligned.
#include "pieces.cuh"
#include "steps.hpp"

// Writes the columns of `shared` as the rows of `tile`, which is a tile of the output.
template <unsigned length>
__device__ void store_turned(SharedTile& shared, Tile tile, float* output, size_t output_columns) {
  float* corner = output + tile.first_row * output_columns + tile.first_column;
#pragma unroll
  for (unsigned round = 0; round < pieces_per_thread<length>; ++round) {
    const Place place = place_of_piece<length>(round);
    Piece<length> piece;
    for (unsigned cell = 0; cell < length; ++cell) {
      piece.cells[cell] = shared.at(place.column + cell, place.row);
    }
    if (place.row < tile.height && place.column < tile.width) {
      float* row = corner + place.row * output_columns;
      reinterpret_cast<Piece<length>*>(row)[place.column / length] = piece;
    }
  }
}

template <unsigned length>
__global__ void __launch_bounds__(block_size)
    turn_wide_tiles(const float* matrix, size_t rows, size_t columns, float* transposed) {
  __shared__ SharedTile shared;
  const Tile to = tile_at(blockIdx.x, columns, rows, tile_size, tile_size);
  const Tile from = {to.first_column, to.first_row, to.width, to.height};
  load_tile<length>(matrix, columns, from, shared);
  __syncthreads();  // a column of the tile holds cells that every warp has loaded
  store_turned<length>(shared, to, transposed, rows);
}

void transpose_wide(const float* matrix, size_t rows, size_t columns, float* transposed) {
  const size_t tiles = tile_count(rows, columns, tile_size, tile_size);
  if (tiles == 0) return;
  const bool is_aligned = has_aligned_rows(matrix, columns) && has_aligned_rows(transposed, rows);
  const auto kernel = is_aligned ? turn_wide_tiles<4> : turn_wide_tiles<1>;
  kernel<<<tiles, block_size>>>(matrix, rows, columns, transposed);
}
