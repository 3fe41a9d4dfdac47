// The radix sort of step 4, for the steps that come after it.
//
// Taught in step 7.4: sweep, find_order as order_onesweep.
#pragma once

#include "digit_chain.cuh"
#include "steps.hpp"
#include "support/limit.hpp"
#include "tile_sort.cuh"

template <unsigned Pass, typename Source, typename Destination>
__global__ void __launch_bounds__(sort_block_size, sort_blocks_per_multiprocessor)
    sweep(const Source* source, unsigned rows, DigitChain chain, Destination* destination) {
  __shared__ Tile tile;
  __shared__ unsigned tile_to_output[digit_values];  // what to add to a place in the tile
  const unsigned tile_number = chain.claim_tile(Pass);
  const unsigned first = tile_number * tile_size;

  ThreadEntries entries;
  load_tile(source, first, rows, entries);
  const DigitRun run = plan_tile(tile, entries, Pass);

  // Publish this tile's counts before sorting it, so that later tiles need not wait.
  chain.announce(Pass, tile_number, run.length);
  fill_tile(tile, entries, Pass);
  tile_to_output[threadIdx.x] = chain.find_place(Pass, tile_number, run.length) - run.start;
  __syncthreads();  // the tile is full and every digit has its place before anything is written

#pragma unroll
  for (unsigned item = 0; item < entries_per_thread; ++item) {
    const unsigned place = item * sort_block_size + threadIdx.x;
    if (first + place < rows) {
      const Entry entry = tile.entries[place];
      store_entry(&destination[tile_to_output[digit_of(entry.key, Pass)] + place], entry);
    }
  }
}

template <typename Key>
void find_order(const Key* keys, size_t rows, unsigned* order, Scratch scratch) {
  refuse_above(most_rows, rows, "rows");
  if (rows <= tile_size) {
    sort_one_tile<<<1, sort_block_size>>>(keys, rows, order);
    return;
  }
  const unsigned tiles = ceil_div(rows, tile_size);
  const DigitChain chain(keys, rows, tiles, scratch);
  Entry* front = scratch.take<Entry>(rows);
  Entry* back = scratch.take<Entry>(rows);
  sweep<0><<<tiles, sort_block_size>>>(keys, rows, chain, front);
  sweep<1><<<tiles, sort_block_size>>>(front, rows, chain, back);
  sweep<2><<<tiles, sort_block_size>>>(back, rows, chain, front);
  sweep<3><<<tiles, sort_block_size>>>(front, rows, chain, order);
}
