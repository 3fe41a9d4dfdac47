// How a program that embeds the emulator sets it up and hears from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "emulator/report/report.hpp"

namespace emu {

// In any order but `forward`, only as many blocks are resident as the device has room for, and
// `shuffled` also lets them overtake each other at barriers and atomics.
enum class BlockOrder : uint8_t { forward, reverse, shuffled };

// The usual device is so small that grid-stride loops go round on small inputs. A full-size one has
// the multiprocessors and the L2 cache of an H100.
inline constexpr unsigned small_card_multiprocessors = 2;
inline constexpr unsigned full_card_multiprocessors = 132;

struct Options {
  bool count = true;
  BlockOrder order = BlockOrder::forward;
  uint64_t seed = 1;
  // A launch is endless after this many basic blocks in which no thread finishes or touches
  // new global memory.
  uint64_t max_idle_steps = uint64_t{1} << 28;
  bool full_card = false;
  // A read of unwritten memory is an error only if garbage reaches the host. Otherwise it always
  // is.
  bool follows_garbage = false;
  // For kernels that were compiled in Mode::fast. They run with no checks and no counts, on up to
  // `cores` cores (0: all).
  bool fast = false;
  unsigned cores = 0;

  unsigned own_multiprocessors = 0;  // if it is neither of the two usual cards

  unsigned multiprocessors() const {
    if (own_multiprocessors != 0) return own_multiprocessors;
    return full_card ? full_card_multiprocessors : small_card_multiprocessors;
  }
};

Options& options();

// The program has asked how many multiprocessors there are.
inline constinit bool has_told_size = false;

inline constexpr size_t device_memory_bytes = size_t{2} << 30;

// Unwritten memory and idle lanes hold this byte. As a float it is 3.4e38: unlike a NaN or a
// zero, it ruins a maximum and a sum alike.
inline constexpr unsigned char poison_byte = 0x7f;
inline constexpr uint64_t poison_word = 0x0101'0101'0101'0101 * poison_byte;

// cudaMalloc or cudaMallocHost for an array that findings call by name, and that starts `skew`
// bytes past an aligned address. Null if there is no room. Free it with the usual call.
void* allocate_array(const std::string& name, size_t element_size, size_t bytes, size_t skew,
                     bool pinned);

// Reports a race if queued work may still be writing this pinned memory.
void check_host_read(const void* memory, size_t bytes);

// Everything since the last call. Looking up source lines takes tens of milliseconds, so costs
// get theirs only on request; findings always do.
Report take_report(bool locate_costs);

// Reports what only the end of a whole program shows, such as leaks.
void end_of_program(bool has_failed);

struct Listener {
  void (*on_finding)(const Finding&) = nullptr;
  // The program cannot go on, as after host code has used a device pointer. The process ends when
  // this returns.
  void (*on_fatal)() = nullptr;
};

Listener& listener();

}  // namespace emu
