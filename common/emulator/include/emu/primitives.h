// The few operations that need the scheduler or the race detector. Every CUDA intrinsic in this
// folder is written in terms of them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mode.h"

namespace emu {

// Lanes that meet at a warp operation must agree on which one it is.
enum class WarpOperation : uint8_t {
  sync,
  shuffle_index,
  shuffle_up,
  shuffle_down,
  shuffle_xor,
  ballot,
  all,
  any,
  uniform,
  match_any,
  match_all,
  reduce
};

// What the lanes brought to a warp operation. `values` is valid until the caller's next one.
struct WarpValues {
  unsigned lanes;          // those of the mask that exist and have not exited
  const uint64_t* values;  // by lane
};

EMU_BY_MODE unsigned lane_index();

// Waits for the lanes of `mask`. Only WarpOperation::sync orders their memory accesses.
EMU_BY_MODE WarpValues warp_gather(WarpOperation operation, unsigned mask, uint64_t value);

// The value of lane `source`; poison and a warning if that lane does not take part.
EMU_BY_MODE uint64_t warp_shuffle(WarpOperation operation, unsigned mask, uint64_t value,
                                  unsigned source);

// The lanes that reach this call together.
EMU_BY_MODE unsigned converged_lanes();

struct BarrierVotes {
  unsigned arrived;
  unsigned in_favour;
};

EMU_BY_MODE BarrierVotes block_barrier(bool vote);

// Only the blocks of a cooperative launch may wait for each other at a grid barrier.
EMU_BY_MODE bool is_cooperative_launch();

// Counts the blocks that have come to a grid barrier in this launch.
EMU_BY_MODE const uint64_t* grid_arrivals();

// atomicAdd and its family are relaxed.
enum class Order : uint8_t { relaxed, acquire, release, acquire_release };
enum class Scope : uint8_t { block, device };

EMU_BY_MODE void fence(Order order, Scope scope);

enum class AtomicOperation : uint8_t {
  load,
  store,
  exchange,
  compare_exchange,
  add,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  wrapping_increment,
  wrapping_decrement
};
enum class NumberKind : uint8_t { signed_integer, unsigned_integer, floating_point };

struct AtomicRequest {
  AtomicOperation operation;
  NumberKind kind;
  uint8_t size;  // 1, 2, 4 or 8 bytes
  Order order;
  Scope scope;
};

// Operands and the result, which is the old value, are bit patterns in the low `size` bytes.
// Host code may call it too.
EMU_BY_MODE uint64_t atomic(const volatile void* address, AtomicRequest request, uint64_t operand,
                            uint64_t expected = 0);

// The thread's next load goes through the read-only cache, as that of __ldg does.
void load_read_only();

// Lets other threads run, as __nanosleep does.
EMU_BY_MODE void pause();

// Counts emulated steps. It only ever grows, and says nothing about a GPU's time.
EMU_BY_MODE uint64_t ticks();

// Ends the launch with cudaErrorLaunchFailure, as __trap does.
[[noreturn]] EMU_BY_MODE void trap();

// Ends the program with "the emulator does not support <feature>".
[[noreturn]] void refuse(const char* feature);

}  // namespace emu

// Marks a declaration that is valid CUDA but beyond the emulator. The compiler driver turns the
// warning about its use into a refusal that names it.
#define EMU_UNSUPPORTED [[deprecated("not supported by the emulator")]]
