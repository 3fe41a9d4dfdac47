// Reductions across a tile or a coalesced group. Every thread gets the result. Values are combined
// in the GPU's order, so a float sum is rounded the same way.
#pragma once

#include "scan.h"

namespace cooperative_groups {

template <unsigned Size, class Parent, class T, class Operator>
auto reduce(const thread_block_tile<Size, Parent>& tile, T value, Operator combine) {
  decltype(combine(value, value)) total = value;
  const unsigned lane = emu::lane_index();
  if constexpr (Size > 32) {
    total = cooperative_groups::reduce(tiled_partition<32>(tile), value, combine);
    return cooperative_groups::reduce(tiled_partition<Size / 32>(tile),
                                      tile.between_warps(total, 0, lane), combine);
  } else {
    const unsigned lanes = tile.get_mask();
    for (unsigned distance = Size / 2; distance > 0; distance /= 2) {
      total = combine(total, emu::shuffle_object(emu::WarpOperation::shuffle_xor, lanes, total,
                                                 lane ^ distance));
    }
    return total;
  }
}

template <class T, class Operator>
auto reduce(const coalesced_group& group, T value, Operator combine) {
  if (group.size() == 32)
    return cooperative_groups::reduce(thread_block_tile<32>(group), value, combine);
  return group.shfl(cooperative_groups::inclusive_scan(group, value, combine), group.size() - 1);
}

template <class... Arguments>
EMU_UNSUPPORTED void reduce_store_async(Arguments&&... arguments);
template <class... Arguments>
EMU_UNSUPPORTED void reduce_update_async(Arguments&&... arguments);

}  // namespace cooperative_groups
