// Scans across a tile or a coalesced group, and the operators that scans and reductions take.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class T>
struct plus {
  T operator()(T a, T b) const { return a + b; }
};

// Unlike the standard library's, less and greater return the winner, not a bool.
template <class T>
struct less {
  T operator()(T a, T b) const { return b < a ? b : a; }
};

template <class T>
struct greater {
  T operator()(T a, T b) const { return a < b ? b : a; }
};

template <class T>
struct bit_and {
  T operator()(T a, T b) const { return a & b; }
};

template <class T>
struct bit_or {
  T operator()(T a, T b) const { return a | b; }
};

template <class T>
struct bit_xor {
  T operator()(T a, T b) const { return a ^ b; }
};

template <class T, class Operator = plus<T>>
auto inclusive_scan(const lane_group& group, T value, Operator combine = {}) {
  decltype(combine(value, value)) total = value;
  const unsigned rank = group.thread_rank();
  const unsigned size = group.size();
  for (unsigned distance = 1; distance < size; distance *= 2) {
    const auto below = group.shfl_up(total, distance);
    if (rank >= distance) total = combine(total, below);
  }
  return total;
}

// As in CUDA, rank 0 gets a value-initialised result whatever the operator's identity is.
template <class T, class Operator = plus<T>>
auto exclusive_scan(const lane_group& group, T value, Operator combine = {}) {
  auto below = group.shfl_up(cooperative_groups::inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? decltype(below){} : below;
}

// The scan within the warp, and the total of the tile's earlier warps.
template <unsigned Size, class Parent, class T, class Operator>
auto scan_warps(const thread_block_tile<Size, Parent>& tile, T value, Operator combine) {
  const auto warp = tiled_partition<32>(tile);
  const auto within = cooperative_groups::inclusive_scan(warp, value, combine);
  const auto totals = cooperative_groups::exclusive_scan(
      warp, tile.between_warps(within, 31, emu::lane_index()), combine);
  return std::pair(within, warp.shfl(totals, warp.meta_group_rank()));
}

template <unsigned Size, class Parent, class T, class Operator = plus<T>>
  requires(Size > 32)
auto inclusive_scan(const thread_block_tile<Size, Parent>& tile, T value, Operator combine = {}) {
  const auto [within, earlier] = scan_warps(tile, value, combine);
  return tile.thread_rank() < 32 ? within : combine(within, earlier);
}

template <unsigned Size, class Parent, class T, class Operator = plus<T>>
  requires(Size > 32)
auto exclusive_scan(const thread_block_tile<Size, Parent>& tile, T value, Operator combine = {}) {
  const auto [within, earlier] = scan_warps(tile, value, combine);
  const auto below = tiled_partition<32>(tile).shfl_up(within, 1);
  return emu::lane_index() == 0    ? earlier
         : tile.thread_rank() < 32 ? below
                                   : combine(below, earlier);
}

template <class... Arguments>
EMU_UNSUPPORTED int inclusive_scan_update(Arguments&&... arguments);
template <class... Arguments>
EMU_UNSUPPORTED int exclusive_scan_update(Arguments&&... arguments);

}  // namespace cooperative_groups
