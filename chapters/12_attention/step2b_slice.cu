// Step 2b: a row in the registers of a team.
// What a thread keeps in registers, it need not read again. A team shares a row out, reduces it so
// that every member knows the result, and writes it back.
#include <cmath>
#include <cstring>

#include "parts.hpp"
#include "teams.cuh"

// One thread's share of one chunk of a row. Chunk c begins at column c * Team::chunk_size.
template <typename Team>
struct Slice {
  float items[Team::items];
  unsigned first;  // the column of items[0]; each further item lies Team::threads columns later

  __device__ bool is_inside(unsigned item, unsigned columns) const {
    return first + item * Team::threads < columns;
  }

  // Sets `first` and the items. Those that lie beyond the end of the row get `padding`.
  __device__ void load(const float* row, unsigned columns, unsigned chunk, float padding) {
    // TODO
    for (float& item : items) item = padding;
  }

  // Writes transform(item, its column in the row) for the items that lie inside the row.
  template <typename Transform>
  __device__ void store(float* row, unsigned columns, Transform transform) const {
    // TODO
  }
};

// __shfl_xor_sync for any plain struct of 4-byte words.
template <typename T>
__device__ T shuffle_xor(T value, unsigned distance) {
  // TODO
  return value;
}

// Combines one value from each thread of a team, in any order, and gives all of them the result.
// `Threads` is a power of two. Up to 32, a warp holds whole teams, and all of its lanes call this.
// Above 32 the team is the block, and a kernel may call this only once.
template <unsigned Threads, typename T, typename Combine>
__device__ T team_reduce(T value, Combine combine) {
  // TODO
  return value;
}

// The rest is given. One kernel reduces each row, and the other also writes it back.

struct Totals {
  float sum;
  float least;
};

template <typename Team>
__device__ Totals totals_of(const float* row, unsigned columns, float padding) {
  Totals own = {0, INFINITY};
  for (unsigned chunk = 0; chunk < ceil_div(columns, Team::chunk_size); ++chunk) {
    Slice<Team> slice;
    slice.load(row, columns, chunk, padding);
    for (const float item : slice.items) own = {own.sum + item, fminf(own.least, item)};
  }
  return team_reduce<Team::threads>(own, [](Totals left, Totals right) {
    return Totals{left.sum + right.sum, fminf(left.least, right.least)};
  });
}

template <typename Team>
__global__ void __launch_bounds__(Team::block_size)
    find_minima(const float* matrix, size_t rows, unsigned columns, float* minima) {
  const size_t row = row_of_team<Team>();
  const Totals all = totals_of<Team>(matrix + row * columns, row < rows ? columns : 0, INFINITY);
  if (row < rows && threadIdx.x % Team::threads == Team::threads - 1) minima[row] = all.least;
}

template <typename Team>
__global__ void __launch_bounds__(Team::block_size)
    find_shares(const float* matrix, size_t rows, unsigned columns, float* shares) {
  const size_t row = row_of_team<Team>();
  const unsigned count = row < rows ? columns : 0;
  const Totals all = totals_of<Team>(matrix + row * columns, count, 0);
  for (unsigned chunk = 0; chunk < ceil_div(count, Team::chunk_size); ++chunk) {
    Slice<Team> slice;
    slice.load(matrix + row * columns, count, chunk, 0);
    slice.store(shares + row * columns, count,
                [&](float item, size_t column) { return column + item / all.sum; });
  }
}

void minima_of_rows(const float* matrix, size_t rows, size_t columns, float* minima) {
  with_team_for(columns, [&]<typename Team>(Team) {
    find_minima<Team>
        <<<ceil_div(rows, Team::per_block), Team::block_size>>>(matrix, rows, columns, minima);
  });
}

void shares_of_rows(const float* matrix, size_t rows, size_t columns, float* shares) {
  with_team_for(columns, [&]<typename Team>(Team) {
    find_shares<Team>
        <<<ceil_div(rows, Team::per_block), Team::block_size>>>(matrix, rows, columns, shares);
  });
}
