// How threads meet: barriers, fences, and the shuffles, votes and reductions of a warp.
#pragma once

#include "bit_pattern.h"
#include "primitives.h"

namespace emu {

// CUDA overloads its shuffles for these types. Others are promoted to one of them, or rejected.
int as_lane_value(int);
unsigned as_lane_value(unsigned);
long as_lane_value(long);
unsigned long as_lane_value(unsigned long);
long long as_lane_value(long long);
unsigned long long as_lane_value(unsigned long long);
float as_lane_value(float);
double as_lane_value(double);

template <class T>
using LaneValue = decltype(as_lane_value(std::declval<T>()));

template <class T>
concept LaneInteger = OneOf<LaneValue<T>, int, unsigned>;

// A shuffle splits the warp into segments of `width` lanes. As on a GPU, only the operand's low
// five bits count, and a lane whose source lies beyond its segment keeps its own value.
template <WarpOperation operation, class T>
[[gnu::no_sanitize_thread]] T shuffle(unsigned mask, T value, unsigned operand, int width) {
  const int lane = lane_index();
  const int step = operand % 32;
  const int within_segment = (width - 1) & 31;
  const int first = lane & ~within_segment;
  const int last = first | within_segment;

  int source = first | (step & within_segment);
  if constexpr (operation == WarpOperation::shuffle_up) {
    source = lane - step >= first ? lane - step : lane;
  } else if constexpr (operation == WarpOperation::shuffle_down) {
    source = lane + step <= last ? lane + step : lane;
  } else if constexpr (operation == WarpOperation::shuffle_xor) {
    source = (lane ^ step) <= last ? lane ^ step : lane;
  }
  const BitPattern<T> received =
      warp_shuffle(operation, mask, __builtin_bit_cast(BitPattern<T>, value), source);
  return __builtin_bit_cast(T, received);
}

struct LaneComparison {
  unsigned lanes;  // that took part
  unsigned equal;  // those of them that brought the value asked about
};

// The functions that loop over all lanes read only the scheduler's memory. Leaving them unhooked
// saves 32 calls into the race detector for each lane.
[[gnu::no_sanitize_thread]] inline LaneComparison compare_lanes(WarpOperation operation,
                                                                unsigned mask, uint64_t value,
                                                                uint64_t wanted) {
  const WarpValues gathered = warp_gather(operation, mask, value);
  unsigned equal = 0;
  for (unsigned lane = 0; lane < 32; ++lane) {
    equal |= static_cast<unsigned>(gathered.values[lane] == wanted) << lane;
  }
  return {gathered.lanes, equal & gathered.lanes};
}

enum class LaneReduction : uint8_t { add, min, max, bit_and, bit_or, bit_xor };

template <LaneReduction reduction, class T>
[[gnu::no_sanitize_thread]] T reduce_lanes(unsigned mask, T value) {
  const WarpValues gathered = warp_gather(WarpOperation::reduce, mask, value);
  for (unsigned rest = gathered.lanes & ~(1u << lane_index()); rest != 0; rest &= rest - 1) {
    const T other = static_cast<T>(gathered.values[__builtin_ctz(rest)]);
    if constexpr (reduction == LaneReduction::add) value += static_cast<unsigned>(other);
    if constexpr (reduction == LaneReduction::min) value = other < value ? other : value;
    if constexpr (reduction == LaneReduction::max) value = other > value ? other : value;
    if constexpr (reduction == LaneReduction::bit_and) value &= other;
    if constexpr (reduction == LaneReduction::bit_or) value |= other;
    if constexpr (reduction == LaneReduction::bit_xor) value ^= other;
  }
  return value;
}

}  // namespace emu

inline namespace emu_device {

// It is called so often that it is in the runtime, where it is not hooked.
EMU_BY_MODE void __syncthreads();
inline int __syncthreads_count(int predicate) {
  return emu::block_barrier(predicate != 0).in_favour;
}
inline int __syncthreads_or(int predicate) {
  return emu::block_barrier(predicate != 0).in_favour != 0;
}
inline int __syncthreads_and(int predicate) {
  const emu::BarrierVotes votes = emu::block_barrier(predicate != 0);
  return votes.in_favour == votes.arrived;
}

inline void __syncwarp(unsigned mask = 0xffffffff) {
  emu::warp_gather(emu::WarpOperation::sync, mask, 0);
}
inline unsigned __activemask() { return emu::converged_lanes(); }

inline void __threadfence_block() { emu::fence(emu::Order::acquire_release, emu::Scope::block); }
inline void __threadfence() { emu::fence(emu::Order::acquire_release, emu::Scope::device); }
inline void __threadfence_system() { emu::fence(emu::Order::acquire_release, emu::Scope::device); }

inline void __nanosleep(unsigned /*nanoseconds*/) { emu::pause(); }
inline long long clock64() { return emu::ticks(); }
[[noreturn]] inline void __trap() { emu::trap(); }
#if !__has_builtin(__builtin_assume)
inline void __builtin_assume(bool /*fact*/) {}
#endif

template <class T>
emu::LaneValue<T> __shfl_sync(unsigned mask, T value, int source_lane, int width = 32) {
  return emu::shuffle<emu::WarpOperation::shuffle_index, emu::LaneValue<T>>(mask, value,
                                                                            source_lane, width);
}

template <class T>
emu::LaneValue<T> __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  return emu::shuffle<emu::WarpOperation::shuffle_up, emu::LaneValue<T>>(mask, value, delta, width);
}

template <class T>
emu::LaneValue<T> __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  return emu::shuffle<emu::WarpOperation::shuffle_down, emu::LaneValue<T>>(mask, value, delta,
                                                                           width);
}

template <class T>
emu::LaneValue<T> __shfl_xor_sync(unsigned mask, T value, int lane_mask, int width = 32) {
  return emu::shuffle<emu::WarpOperation::shuffle_xor, emu::LaneValue<T>>(mask, value, lane_mask,
                                                                          width);
}

inline unsigned __ballot_sync(unsigned mask, int predicate) {
  return emu::compare_lanes(emu::WarpOperation::ballot, mask, predicate != 0, true).equal;
}

inline int __any_sync(unsigned mask, int predicate) {
  return emu::compare_lanes(emu::WarpOperation::any, mask, predicate != 0, true).equal != 0;
}

inline int __all_sync(unsigned mask, int predicate) {
  return emu::compare_lanes(emu::WarpOperation::all, mask, predicate != 0, false).equal == 0;
}

inline int __uni_sync(unsigned mask, int predicate) {
  return emu::compare_lanes(emu::WarpOperation::uniform, mask, predicate != 0, predicate == 0)
             .equal == 0;
}

template <class T, class Value = emu::LaneValue<T>>
unsigned __match_any_sync(unsigned mask, T value) {
  const uint64_t bits = __builtin_bit_cast(emu::BitPattern<Value>, static_cast<Value>(value));
  return emu::compare_lanes(emu::WarpOperation::match_any, mask, bits, bits).equal;
}

template <class T, class Value = emu::LaneValue<T>>
unsigned __match_all_sync(unsigned mask, T value, int* all_equal) {
  const uint64_t bits = __builtin_bit_cast(emu::BitPattern<Value>, static_cast<Value>(value));
  const emu::LaneComparison match =
      emu::compare_lanes(emu::WarpOperation::match_all, mask, bits, bits);
  *all_equal = match.equal == match.lanes;
  return match.equal == match.lanes ? match.lanes : 0;
}

template <emu::LaneInteger T>
emu::LaneValue<T> __reduce_add_sync(unsigned mask, T value) {
  return emu::reduce_lanes<emu::LaneReduction::add, emu::LaneValue<T>>(mask, value);
}

template <emu::LaneInteger T>
emu::LaneValue<T> __reduce_min_sync(unsigned mask, T value) {
  return emu::reduce_lanes<emu::LaneReduction::min, emu::LaneValue<T>>(mask, value);
}

template <emu::LaneInteger T>
emu::LaneValue<T> __reduce_max_sync(unsigned mask, T value) {
  return emu::reduce_lanes<emu::LaneReduction::max, emu::LaneValue<T>>(mask, value);
}

inline unsigned __reduce_and_sync(unsigned mask, unsigned value) {
  return emu::reduce_lanes<emu::LaneReduction::bit_and>(mask, value);
}

inline unsigned __reduce_or_sync(unsigned mask, unsigned value) {
  return emu::reduce_lanes<emu::LaneReduction::bit_or>(mask, value);
}

inline unsigned __reduce_xor_sync(unsigned mask, unsigned value) {
  return emu::reduce_lanes<emu::LaneReduction::bit_xor>(mask, value);
}

}  // namespace emu_device
