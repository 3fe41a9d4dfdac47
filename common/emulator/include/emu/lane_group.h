// The two bases of the cooperative groups: any group of threads, and a group within one warp.
#pragma once

#include <cuda_runtime.h>

namespace emu {

inline unsigned rank_among(unsigned lanes) {
  return __builtin_popcount(lanes & ((1u << lane_index()) - 1));
}

// Groups shuffle any trivially copyable type, eight bytes at a time.
template <class T>
T shuffle_object(WarpOperation operation, unsigned lanes, T value, unsigned source) {
  static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= 32,
                "a group shuffles trivially copyable types of at most 32 bytes");
  if constexpr (sizeof(T) == sizeof(BitPattern<T>)) {
    const BitPattern<T> received =
        warp_shuffle(operation, lanes, __builtin_bit_cast(BitPattern<T>, value), source);
    return __builtin_bit_cast(T, received);
  } else {
    uint64_t words[(sizeof(T) + 7) / 8] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (uint64_t& word : words) word = warp_shuffle(operation, lanes, word, source);
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
    return value;
  }
}

}  // namespace emu

namespace cooperative_groups {

class thread_group {
 public:
  unsigned long long num_threads() const {
    return lanes_ != whole_warps ? __popc(lanes_) : tile_ != 0 ? tile_ : emu::threads_in_block();
  }
  unsigned long long size() const { return num_threads(); }
  unsigned long long thread_rank() const {
    return lanes_ == whole_warps ? emu::rank_in_block() % size() : emu::rank_among(lanes_);
  }
  void sync() const {
    if (lanes_ != whole_warps) return __syncwarp(lanes_);
    if (size() >= emu::threads_in_block()) return __syncthreads();
    // The tiles of all sizes are numbered like the nodes of a heap.
    emu::meet_warps(&emu::block_scratch().tile_barriers[(1024 + emu::rank_in_block()) / tile_],
                    tile_);
  }

 protected:
  // A group within a warp holds at least its caller, so no lanes can stand for a larger one.
  static constexpr unsigned whole_warps = 0;

  explicit thread_group(unsigned lanes, unsigned tile = 0) : lanes_(lanes), tile_(tile) {}

  unsigned lanes_;
  unsigned tile_;  // the size of a tile of several warps; 0 for the block

  friend class lane_group;
};

// What tiles and coalesced groups share. Ranks count the group's lanes from the lowest.
class lane_group : public thread_group {
 public:
  lane_group(unsigned lanes, unsigned meta_rank, unsigned meta_size)
      : thread_group(lanes), meta_rank_(meta_rank), meta_size_(meta_size) {}

  // The caller's share when `parent` is cut into runs of `tile_size` threads.
  lane_group(const thread_group& parent, unsigned tile_size)
      : lane_group(0, parent.thread_rank() / tile_size,
                   (parent.size() + tile_size - 1) / tile_size) {
    if (parent.lanes_ == whole_warps) {
      lanes_ = 0xffffffff >> (32 - tile_size) << (emu::lane_index() / tile_size * tile_size);
      return;
    }
    unsigned rank = 0;
    for (unsigned rest = parent.lanes_; rest != 0; rest &= rest - 1, ++rank) {
      if (rank / tile_size == meta_rank_) lanes_ |= rest & -rest;
    }
  }

  unsigned num_threads() const { return __builtin_popcount(lanes_); }
  unsigned size() const { return __builtin_popcount(lanes_); }
  unsigned thread_rank() const { return emu::rank_among(lanes_); }
  unsigned meta_group_rank() const { return meta_rank_; }
  unsigned meta_group_size() const { return meta_size_; }
  unsigned get_mask() const { return lanes_; }

  template <class T>
  T shfl(T value, unsigned source_rank) const {
    return from_rank(emu::WarpOperation::shuffle_index, value, source_rank % size());
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return from_rank(emu::WarpOperation::shuffle_up, value, thread_rank() - delta);
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return from_rank(emu::WarpOperation::shuffle_down, value, thread_rank() + delta);
  }

  int any(int predicate) const { return __any_sync(lanes_, predicate); }
  int all(int predicate) const { return __all_sync(lanes_, predicate); }
  unsigned ballot(int predicate) const { return by_rank(__ballot_sync(lanes_, predicate)); }

  template <class T>
  unsigned match_any(T value) const {
    return by_rank(__match_any_sync(lanes_, value));
  }
  template <class T>
  unsigned match_all(T value, int& all_equal) const {
    return by_rank(__match_all_sync(lanes_, value, &all_equal));
  }

 protected:
  // A thread that asks for a rank outside the group keeps its own value.
  template <class T>
  T from_rank(emu::WarpOperation operation, T value, unsigned rank) const {
    const unsigned lanes = lanes_;
    unsigned rest = lanes;
    for (unsigned skipped = 0; skipped < rank && rest != 0; ++skipped) rest &= rest - 1;
    return emu::shuffle_object(operation, lanes, value,
                               rest != 0 ? __builtin_ctz(rest) : emu::lane_index());
  }

 private:
  // Turns one bit per lane into one bit per rank.
  unsigned by_rank(unsigned by_lane) const {
    unsigned packed = 0;
    unsigned rank = 0;
    for (unsigned rest = lanes_; rest != 0; rest &= rest - 1, ++rank) {
      packed |= (by_lane >> __builtin_ctz(rest) & 1) << rank;
    }
    return packed;
  }

  unsigned meta_rank_;
  unsigned meta_size_;
};

}  // namespace cooperative_groups
