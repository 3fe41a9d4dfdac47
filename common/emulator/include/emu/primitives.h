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
  reduce,
  matrix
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
// Of the last two, four bytes hold a pair.
enum class NumberKind : uint8_t {
  signed_integer,
  unsigned_integer,
  floating_point,
  half,
  bfloat16
};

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

// Reports an address that is not a multiple of `alignment`.
EMU_BY_MODE void require_alignment(const void* address, size_t alignment);

// Shared variables are numbered from 1. The number of any other memory is 0, and so is its start.
EMU_BY_MODE unsigned shared_variable_number(const void* pointer);
EMU_BY_MODE uintptr_t shared_variable_start(unsigned number);

// Starts a copy, and fills it up with zeros after `source_bytes`. A thread closes a group of its
// copies by a commit, and waits until only the last few groups are pending.
EMU_BY_MODE void copy_async(void* to, const void* from, size_t bytes, size_t source_bytes);
EMU_BY_MODE void commit_copies();
EMU_BY_MODE void await_copies(unsigned pending_groups);

// Or it binds all of its copies to a barrier, and whoever ends the barrier's phase lands them.
EMU_BY_MODE void bind_copies(const void* barrier);
EMU_BY_MODE void land_copies(const void* barrier);

EMU_BY_MODE unsigned dynamic_shared_size();
unsigned multiprocessor_count();

// Ends the thread, from however deep a call.
[[noreturn]] EMU_BY_MODE void exit_thread();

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
