// Step 4b: sort a tile.
// Step 4a found where each warp's entries of each digit begin. Here the warps put them there, which
// is one stable pass. Four such passes sort a tile without leaving the block.
#include "parts.hpp"
#include "same_digit.cuh"
#include "tile_plan.cuh"

// The whole block must call it, after plan_tile. It writes tile.entries, stably sorted by the
// pass's digit, and may change tile.next_place. The caller needs a barrier before reading them.
__device__ void fill_tile(Tile& tile, const ThreadEntries& entries, unsigned pass) {
  // TODO: each warp puts its entries in their places, 32 at a time.
}

// One block of sort_block_size threads writes the order of at most tile_size keys.
template <typename Key>
__global__ void sort_one_tile(const Key* keys, size_t rows, unsigned* order) {
  // TODO: load the keys, make all the passes in shared memory, and write the rows out.
}

// The rest of the file is given. It runs one pass alone, and then the whole sort.

__global__ void show_pass(const int* keys, size_t rows, unsigned pass, unsigned* order) {
  __shared__ Tile tile;
  ThreadEntries entries;
  load_tile(keys, 0, rows, entries);
  plan_tile(tile, entries, pass);
  fill_tile(tile, entries, pass);
  __syncthreads();  // the tile is full before it is read
  for (unsigned index = threadIdx.x; index < rows; index += blockDim.x) {
    store_entry(&order[index], tile.entries[index]);
  }
}

void order_tile_by_digit(const int* keys, size_t rows, unsigned pass, unsigned* order) {
  show_pass<<<1, sort_block_size>>>(keys, rows, pass, order);
}

void order_tile(const int* keys, size_t rows, unsigned* order) {
  sort_one_tile<<<1, sort_block_size>>>(keys, rows, order);
}
