// Which threads work on which row.
//
// No step teaches this: it is a table of sizes, found by measuring.
#pragma once

#include "support/grid.cuh"

// A row belongs to a team of `Threads` neighbouring threads, each of which holds `Items` of its
// values at a time. A team is a part of a warp, a warp, or a whole block.
template <unsigned Threads, unsigned Items, bool TakesLongRows = false>
struct TeamOf {
  static constexpr unsigned threads = Threads;
  static constexpr unsigned items = Items;
  static constexpr unsigned chunk_size = Threads * Items;  // what the whole team holds
  static constexpr unsigned block_size = Threads <= warp_size ? 128 : Threads;
  static constexpr unsigned per_block = block_size / Threads;
  static constexpr bool takes_long_rows = TakesLongRows;  // of more than one chunk
};

// In a grid of ceil_div(rows, Team::per_block) blocks. The last block may have teams without a row.
template <typename Team>
__device__ size_t row_of_team() {
  return size_t{blockIdx.x} * Team::per_block + threadIdx.x / Team::threads;
}

// Where the compiler can see that this is at most 1, it drops the loops over chunks, and saves the
// registers that they take.
template <typename Team>
__device__ unsigned chunks_in(unsigned columns) {
  return Team::takes_long_rows ? ceil_div(columns, Team::chunk_size) : columns > 0;
}

// Calls launch(team) with the smallest team that holds a whole row, or else with the largest.
template <typename Launch>
void with_team_for(size_t columns, Launch launch) {
  if (columns <= 32) return launch(TeamOf<8, 4>{});
  if (columns <= 128) return launch(TeamOf<16, 8>{});
  if (columns <= 256) return launch(TeamOf<32, 8>{});
  if (columns <= 512) return launch(TeamOf<32, 16>{});
  if (columns <= 1024) return launch(TeamOf<64, 16>{});
  if (columns <= 2048) return launch(TeamOf<128, 16>{});
  if (columns <= 4096) return launch(TeamOf<256, 16>{});
  if (columns <= 8192) return launch(TeamOf<512, 16>{});
  if (columns <= 16'384) return launch(TeamOf<1024, 16>{});
  launch(TeamOf<1024, 32, true>{});
}
