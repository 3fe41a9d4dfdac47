// Cooperative groups: the grid, the block, tiles, and coalesced groups.
#pragma once

#include "emu/lane_group.h"

namespace cooperative_groups {

class grid_group {
 public:
  static dim3 dim_blocks() { return gridDim; }
  static dim3 group_dim() { return gridDim; }
  static dim3 block_index() { return blockIdx; }
  static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
  static unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  static unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static unsigned long long num_threads() { return num_blocks() * emu::threads_in_block(); }
  static unsigned long long size() { return num_threads(); }
  static unsigned long long thread_rank() {
    return block_rank() * emu::threads_in_block() + emu::rank_in_block();
  }

  static bool is_valid() { return emu::is_cooperative_launch(); }
  static void sync() {
    const uint64_t* arrivals = emu::grid_arrivals();
    __syncthreads();
    if (emu::rank_in_block() == 0) {
      const uint64_t earlier = access(arrivals, emu::AtomicOperation::add, emu::Order::release);
      const uint64_t complete = (earlier / num_blocks() + 1) * num_blocks();
      while (access(arrivals, emu::AtomicOperation::load, emu::Order::acquire) < complete) continue;
    }
    __syncthreads();
  }

 private:
  static uint64_t access(const uint64_t* counter, emu::AtomicOperation operation,
                         emu::Order order) {
    return emu::atomic(
        counter,
        {operation, emu::NumberKind::unsigned_integer, sizeof *counter, order, emu::Scope::device},
        1);
  }
};

class thread_block : public thread_group {
 public:
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 dim_threads() { return blockDim; }
  static dim3 group_dim() { return blockDim; }
  static unsigned num_threads() { return emu::threads_in_block(); }
  static unsigned size() { return emu::threads_in_block(); }
  static unsigned thread_rank() { return emu::rank_in_block(); }
  static void sync() { __syncthreads(); }

  EMU_UNSUPPORTED int barrier_arrive() const;
  EMU_UNSUPPORTED void barrier_wait(int token) const;

 private:
  thread_block() : thread_group(whole_warps) {}

  friend thread_block this_thread_block();
};

class coalesced_group : public lane_group {
 public:
  explicit coalesced_group(const lane_group& group) : lane_group(group) {}
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_block_tile<Size> {
 public:
  using thread_block_tile<Size>::thread_block_tile;
};

// A tile of several warps, which pass values on through the block's scratch memory.
template <unsigned Size>
  requires(Size > 32)
class thread_block_tile<Size, void> : public thread_group {
  static_assert(Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");

 public:
  explicit thread_block_tile(const thread_group& parent)
      : thread_group(whole_warps, Size), parent_size_(parent.size()) {}

  static constexpr unsigned num_threads() { return Size; }
  static constexpr unsigned size() { return Size; }
  static unsigned thread_rank() { return emu::rank_in_block() % Size; }
  unsigned meta_group_rank() const { return emu::rank_in_block() % parent_size_ / Size; }
  unsigned meta_group_size() const { return (parent_size_ + Size - 1) / Size; }

  // Lane `giver` of each warp gives a value, and the caller gets that of the tile's warp `wanted`.
  template <class T>
  T between_warps(T value, unsigned giver, unsigned wanted) const {
    static_assert(sizeof(T) <= 32, "a tile passes on types of at most 32 bytes");
    T* const slots = reinterpret_cast<T*>(
        emu::block_scratch().by_warp[emu::rank_in_block() / Size * (Size / 32)]);
    if (emu::lane_index() == giver) slots[thread_rank() / 32] = value;
    sync();
    value = slots[wanted % (Size / 32)];
    sync();
    return value;
  }

  template <class T>
  T shfl(T value, unsigned source_rank) const {
    return between_warps(value, source_rank % 32, source_rank / 32);
  }
  int any(int predicate) const {
    return __any_sync(~0u, between_warps(__any_sync(~0u, predicate), 0, emu::lane_index()));
  }
  int all(int predicate) const { return !any(!predicate); }

 private:
  unsigned parent_size_;
};

template <unsigned Size>
  requires(Size <= 32)
class thread_block_tile<Size, void> : public lane_group {
  static_assert(Size > 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");

 public:
  explicit thread_block_tile(const lane_group& group) : lane_group(group) {}

  static constexpr unsigned num_threads() { return Size; }
  static constexpr unsigned size() { return Size; }
  static unsigned thread_rank() { return emu::lane_index() % Size; }

  template <class T>
  T shfl_xor(T value, unsigned rank_mask) const {
    return from_rank(emu::WarpOperation::shuffle_xor, value, thread_rank() ^ rank_mask);
  }
};

inline grid_group this_grid() { return {}; }
inline thread_block this_thread_block() { return {}; }
inline thread_block_tile<1> this_thread() {
  return thread_block_tile<1>(lane_group(this_thread_block(), 1));
}
inline coalesced_group coalesced_threads() {
  return coalesced_group(lane_group(__activemask(), 0, 1));
}

template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  if constexpr (Size > 32) {
    return thread_block_tile<Size, Parent>(parent);
  } else {
    return thread_block_tile<Size, Parent>(lane_group(parent, Size));
  }
}

inline thread_group tiled_partition(const thread_group& parent, unsigned tile_size) {
  if (tile_size > 32 || __popc(tile_size) != 1) __trap();
  return lane_group(parent, tile_size);
}

inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned tile_size) {
  if (tile_size > 32 || __popc(tile_size) != 1) __trap();
  return coalesced_group(lane_group(parent, tile_size));
}

inline coalesced_group binary_partition(const lane_group& parent, bool predicate) {
  const unsigned in_favour = __ballot_sync(parent.get_mask(), predicate);
  const unsigned lanes = predicate ? in_favour : parent.get_mask() & ~in_favour;
  const bool split = lanes != parent.get_mask();
  return coalesced_group(lane_group(lanes, split && predicate, split ? 2 : 1));
}

template <class Label>
coalesced_group labeled_partition(const lane_group& parent, Label label) {
  const unsigned lanes = __match_any_sync(parent.get_mask(), label);
  const unsigned leader = lanes & -lanes;
  const unsigned leaders = __ballot_sync(parent.get_mask(), leader == 1u << emu::lane_index());
  return coalesced_group(lane_group(lanes, __popc(leaders & (leader - 1)), __popc(leaders)));
}

template <class T>
coalesced_group labeled_partition(const lane_group& parent, T* label) {
  return labeled_partition(parent, reinterpret_cast<uintptr_t>(label));
}

inline coalesced_group labeled_partition(const lane_group& parent, bool label) {
  return binary_partition(parent, label);
}

template <class Group>
void sync(const Group& group) {
  group.sync();
}

template <class Group>
auto thread_rank(const Group& group) {
  return group.thread_rank();
}

template <class Group>
auto group_size(const Group& group) {
  return group.num_threads();
}

template <class Group, class Function, class... Arguments>
void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) {
  decltype(function(static_cast<Arguments&&>(arguments)...)) result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

// Large tiles need it only below compute capability 8.0.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

template <unsigned MaxBlockSize>
thread_block this_thread_block(block_tile_memory<MaxBlockSize>& /*scratch*/) {
  return this_thread_block();
}

class EMU_UNSUPPORTED cluster_group;
EMU_UNSUPPORTED grid_group this_cluster();

}  // namespace cooperative_groups
