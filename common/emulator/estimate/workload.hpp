// What a launch asks of a card. It is the same for every card; model.hpp turns it into a time.
#pragma once

#include <array>
#include <cstdint>

namespace emu {

// Global memory is read and written in pieces of this size.
constexpr unsigned sector_bytes = 32;

enum class Demand : uint8_t {
  blocks,
  // Instructions of a warp: all of them, and those for the two slow units.
  instructions,
  double_instructions,
  special_instructions,
  tensor_products,  // of two numbers, in half precision
  operations,       // of single lanes, for the roofline
  // Turns of the unit that serves shared memory, shuffles and the first-level cache.
  l1_passes,
  l1_extra_lines,
  shared_passes,
  shuffles,
  shared_atomics,
  shared_float_atomics,
  // What gets past the first-level cache. A request is for one line of 128 bytes.
  l2_read_sectors,
  l2_read_requests,
  l2_write_sectors,
  l2_write_requests,
  l2_atomics,
  hottest_atomics,  // the most that go to one place
  hottest_float_atomics,
  hottest_word_swaps,
  // Bytes of global memory: at their first use, and used again after a long time.
  read_bytes,
  written_bytes,
  reused_bytes,
  host_bytes,
  // How often the slowest warp of a block waits for each kind of result.
  arithmetic_waits,
  shuffle_waits,
  barrier_waits,
  shared_waits,
  l1_waits,
  l2_waits,
  memory_waits,
  steps_between_blocks  // the part of the span that lies in other blocks
};

inline constexpr std::array demand_names = {"blocks",
                                            "instructions",
                                            "double_instructions",
                                            "special_instructions",
                                            "tensor_products",
                                            "operations",
                                            "l1_passes",
                                            "l1_extra_lines",
                                            "shared_passes",
                                            "shuffles",
                                            "shared_atomics",
                                            "shared_float_atomics",
                                            "l2_read_sectors",
                                            "l2_read_requests",
                                            "l2_write_sectors",
                                            "l2_write_requests",
                                            "l2_atomics",
                                            "hottest_atomics",
                                            "hottest_float_atomics",
                                            "hottest_word_swaps",
                                            "read_bytes",
                                            "written_bytes",
                                            "reused_bytes",
                                            "host_bytes",
                                            "arithmetic_waits",
                                            "shuffle_waits",
                                            "barrier_waits",
                                            "shared_waits",
                                            "l1_waits",
                                            "l2_waits",
                                            "memory_waits",
                                            "steps_between_blocks"};

struct Demands {
  std::array<double, demand_names.size()> values{};

  double& operator[](Demand demand) { return values[static_cast<size_t>(demand)]; }
  double operator[](Demand demand) const { return values[static_cast<size_t>(demand)]; }
  Demands& operator+=(const Demands& other) {
    for (size_t index = 0; index < values.size(); ++index) values[index] += other.values[index];
    return *this;
  }
};

struct Workload {
  unsigned block_size = 0;
  unsigned shared_bytes = 0;  // of a block
  Demands total = {};
  Demands busiest_block = {};  // for each demand, the most that one block has

  bool was_counted() const { return block_size != 0; }
};

}  // namespace emu
