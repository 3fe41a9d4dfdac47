// The state of a CUDA thread, its warp and its block.
#pragma once

#include <emu/launch.h>
#include <emu/primitives.h>

#include <memory>
#include <span>
#include <unordered_set>
#include <vector>

#include "emulator/report/report.hpp"
#include "emulator/runtime/call_stack.hpp"
#include "emulator/runtime/fibers.hpp"
#include "emulator/runtime/happens_before.hpp"
#include "emulator/runtime/lane_log.hpp"
#include "emulator/runtime/memory.hpp"
#include "emulator/runtime/meter.hpp"

namespace emu {

struct Warp;

// An asynchronous copy to shared memory that nobody has waited for yet.
struct CopyInFlight {
  uintptr_t address;
  size_t size;
  unsigned group;
  const void* barrier;
  uint64_t started_at;  // the span of its thread
};

// What a barrier needs comes first, and fills one cache line.
struct alignas(64) Thread {
  Context context = nullptr;
  uintptr_t stack_bottom = 0;
  Block* block = nullptr;
  Warp* warp = nullptr;
  uint3 position{};
  uint16_t index = 0;  // within the block
  bool started = false;
  bool returned_early = false;  // since its last barrier
  int steps_left = 0;           // before others get a turn
  Site site = 0;                // the last place that it was seen at
  uint32_t path = 0;            // and the calls that led there, while it waits
  uint64_t span = 0;            // see span.hpp
  CallStack calls;
  Ordering ordering;

  // The warp operation that it waits at, and what it gets from it.
  WarpOperation operation = WarpOperation::sync;
  unsigned mask = 0;
  unsigned source_lane = 0;
  unsigned partners = 0;
  uint64_t received = 0;

  uintptr_t polled_address = 0;
  Site polled_at = 0;
  uint64_t last_stall = 0;        // the launch's step count when it last polled in vain
  uintptr_t last_plain_read = 0;  // which may turn out to be the start of a compare-and-swap loop
  Site last_plain_read_at = 0;
  uintptr_t unfenced_store = 0;    // a volatile store that no fence has followed yet
  unsigned returned_at_depth = 0;  // with the path of the function that had the `return;`
  uint32_t returned_on_path = 0;
  bool loads_read_only = false;  // in its next access
  unsigned guessed_mask = 0;     // see lanes_taken_for_granted
  Site guessed_at = 0;
  uintptr_t unset_flag = 0;      // the last bool that it declared without a value
  Site read_unset_local_at = 0;  // and has stored nothing since
  bool computes_on_garbage = false;

  std::vector<CopyInFlight> copies;
  unsigned committed_groups = 0;

  LaneLog log;
  std::array<uint64_t, lanes_per_warp> gathered{};

  unsigned lane() const { return index % lanes_per_warp; }
  unsigned lane_bit() const { return 1u << lane(); }
};

// The masks say what each lane is doing. A live lane in none of them waits at a barrier.
struct Warp {
  Thread* threads = nullptr;
  unsigned existing = 0;
  unsigned alive = 0;
  unsigned ready = 0;
  unsigned yielded = 0;     // runs again once nobody else can
  unsigned meeting = 0;     // at a shuffle, vote or __syncwarp
  unsigned converging = 0;  // at __activemask
  uint32_t synced_at = 0;   // the last __syncwarp of all live lanes
  std::array<uint64_t, lanes_per_warp> offered{};
  WarpMeter meter;
};

// A block's own copy of a shared variable. All blocks use the same addresses, so the bytes are
// moved aside while another block runs.
struct SharedCopy {
  explicit SharedCopy(size_t bytes) : shadow(bytes) {}

  Shadow shadow;
  uint32_t block = 0;  // the one that it was last poisoned for
  std::vector<char> saved;
};

struct Block {
  uint32_t number = 0;  // as in Stamp
  uint3 position{};
  std::vector<Thread> threads;
  std::vector<Warp> warps;
  unsigned size = 0;  // `threads` may hold more, from an earlier launch
  unsigned current_warp = 0;
  unsigned alive = 0;
  std::vector<char> saved_stacks;  // while another block runs
  Counts counts;
  BlockMeter meter;

  unsigned at_barrier = 0;
  unsigned votes = 0;
  const Thread* first_at_barrier = nullptr;
  const Thread* skipped_barriers = nullptr;  // ran to its end without a `return;`
  BarrierVotes last_votes{};
  uint32_t started_at = 0;
  uint32_t barrier_time = 0;
  uint64_t longest_arrival = 0;  // the spans of the threads at the barrier,
  uint64_t barrier_span = 0;     // and of those that have passed it
  bool has_knowledge = false;    // some thread's Ordering is not empty

  std::vector<std::unique_ptr<SharedCopy>> shared;  // by Allocation::shared_index
  std::vector<Allocation*> shared_in_use;
  std::vector<CopyInFlight> bound_copies;      // to barriers
  std::unordered_set<uintptr_t> signals_read;  // see ReleaseAcquire
};

// The thread whose code is running. Null on the host.
inline constinit thread_local Thread* running = nullptr;

}  // namespace emu
