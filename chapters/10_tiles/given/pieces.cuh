// Moves a tile in pieces of 16 bytes, where the matrix's rows allow it.
//
// Taught in step 10.3b: has_aligned_rows, place_of_piece, load_tile.
#pragma once

#include <cstdint>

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
inline bool has_aligned_rows(const float* matrix, size_t columns) {
  return reinterpret_cast<uintptr_t>(matrix) % sizeof(Piece<4>) == 0 && columns % 4 == 0;
}

// Where this thread's piece of this round begins. A warp takes `length` rows of one strip, and the
// next warp the same rows of the next strip. Each round goes on below the one before.
template <unsigned length>
__device__ Place place_of_piece(unsigned round) {
  constexpr unsigned strips = tile_size / strip_width;
  constexpr unsigned pieces_across = strip_width / length;
  constexpr unsigned rows_per_round = block_size * length / tile_size;
  const unsigned warp = threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  return {round * rows_per_round + warp / strips * length + lane / pieces_across,
          warp % strips * strip_width + lane % pieces_across * length};
}

// Copies the tile to `shared`, with 0 where the matrix cuts it short. All threads of the block call
// it, and it has no barrier.
template <unsigned length>
__device__ void load_tile(const float* matrix, size_t columns, Tile tile, SharedTile& shared) {
  const float* corner = matrix + tile.first_row * columns + tile.first_column;
  Piece<length> pieces[pieces_per_thread<length>] = {};  // ask for all before waiting for the first
#pragma unroll
  for (unsigned round = 0; round < pieces_per_thread<length>; ++round) {
    const Place place = place_of_piece<length>(round);
    if (place.row < tile.height && place.column < tile.width) {
      const float* source = corner + place.row * columns + place.column;
      pieces[round] = *reinterpret_cast<const Piece<length>*>(source);
    }
  }
#pragma unroll
  for (unsigned round = 0; round < pieces_per_thread<length>; ++round) {
    const Place place = place_of_piece<length>(round);
    for (unsigned cell = 0; cell < length; ++cell) {
      shared.at(place.row, place.column + cell) = pieces[round].cells[cell];
    }
  }
}
