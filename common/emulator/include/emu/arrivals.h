// Barriers for some of a block's threads, each a word in memory that they update atomically.
#pragma once

#include "address_spaces.h"

namespace emu {

inline uint64_t on_word(const uint64_t* word, AtomicOperation operation, Order order, Scope scope,
                        uint64_t operand = 0) {
  // No other block can reach shared memory, so the scope that is quicker to check does as well.
  if (is_shared(word)) scope = Scope::device;
  return atomic(word, {operation, NumberKind::unsigned_integer, sizeof *word, order, scope},
                operand);
}

// PTX's mbarrier. A phase ends when no arrival and no byte of an announced copy is missing.
class PhaseBarrier {
 public:
  void reset(uint64_t expected) { word_ = expected * (one_expected + 1); }

  // Gives the parity of the phase that it arrives in.
  unsigned arrive(Scope scope, uint64_t arrivals = 1) { return add(scope, -arrivals); }
  unsigned arrive_and_drop(Scope scope) { return add(scope, -(one_expected + 1)); }
  void expect_bytes(int64_t bytes) { add(Scope::block, bytes * one_byte); }

  bool has_ended(Scope scope, unsigned parity) const {
    return parity_of(on_word(&word_, AtomicOperation::load, Order::acquire, scope)) != parity % 2;
  }
  void wait(Scope scope, unsigned parity) const {
    while (!has_ended(scope, parity)) continue;
  }

 private:
  // From the lowest bit: missing arrivals, the arrivals of a whole phase, parity, missing bytes.
  static constexpr uint64_t one_expected = uint64_t{1} << 20;
  static constexpr uint64_t odd = uint64_t{1} << 40;
  static constexpr uint64_t one_byte = uint64_t{1} << 41;

  static unsigned parity_of(uint64_t word) { return word / odd % 2; }

  unsigned add(Scope scope, uint64_t change) {
    const uint64_t word =
        on_word(&word_, AtomicOperation::add, Order::acquire_release, scope, change) + change;
    if (word % one_expected == 0 && word < one_byte) {
      land_copies(this);
      on_word(&word_, AtomicOperation::add, Order::release, scope,
              word % odd / one_expected + (parity_of(word) == 0 ? odd : -odd));
    }
    return parity_of(word);
  }

  uint64_t word_;
};

// Shared memory that each block has without declaring it, and that starts as zeros.
struct BlockScratch {
  uint64_t named_barriers[16];
  uint64_t tile_barriers[32];
  alignas(32) char by_warp[32][32];
};

EMU_BY_MODE BlockScratch& block_scratch();

// Whole warps meet, `threads` in all. The word counts its rounds above its arrivals.
inline void meet_warps(uint64_t* word, unsigned threads, bool waits = true) {
  constexpr uint64_t one_round = uint64_t{1} << 32;
  warp_gather(WarpOperation::sync, ~0u, 0);
  if (lane_index() == 0) {
    const uint64_t before =
        on_word(word, AtomicOperation::add, Order::acquire_release, Scope::block, 32);
    if (before % one_round + 32 >= threads) {
      on_word(word, AtomicOperation::add, Order::release, Scope::block, one_round - threads);
    }
    while (waits &&
           on_word(word, AtomicOperation::load, Order::acquire, Scope::block) / one_round ==
               before / one_round) {
    }
  }
  warp_gather(WarpOperation::sync, ~0u, 0);
}

}  // namespace emu
