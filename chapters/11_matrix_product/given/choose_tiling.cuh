// Large tiles load least, but there may be too few of them to give every multiprocessor work.
//
// No step teaches this: it only compares estimates. Step 11.4's lesson works through an example.
#pragma once

#include <algorithm>

#include "matrix.cuh"

// A product is done when the multiprocessor with the most tiles is. `speed` is what the tiling
// reaches on a full card, in percent of the large one's, and was measured on an H200.
template <typename Tiling>
double relative_time(unsigned rows, unsigned columns) {
  constexpr double lone_tile = 4.0 / 3;  // slower, since no other block works while it waits
  const size_t tiles = tile_count(rows, columns, Tiling::tile_rows, Tiling::tile_columns);
  const double rounds = std::max<double>(ceil_div(tiles, multiprocessor_count()), lone_tile);
  return rounds * Tiling::tile_rows * Tiling::tile_columns / Tiling::speed;
}

// Calls launch(tiling) with the one that should be fastest, for a C of `rows` x `columns`.
template <typename First, typename... Others, typename Launch>
void with_fastest_of(unsigned rows, unsigned columns, Launch launch) {
  if constexpr (sizeof...(Others) > 0) {
    const double best_other = std::min({relative_time<Others>(rows, columns)...});
    if (best_other < relative_time<First>(rows, columns)) {
      return with_fastest_of<Others...>(rows, columns, launch);
    }
  }
  launch(First{});
}
