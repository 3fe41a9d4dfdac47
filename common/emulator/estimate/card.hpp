// The card whose time is estimated. docs/estimates.md says what each figure means, and
// benchmarks/calibrate.cu measures them.
#pragma once

#include <optional>
#include <string>

namespace emu {

struct Card {
  std::string name;
  bool calibrated = false;

  double multiprocessors = 0;
  double threads_per_multiprocessor = 0;
  double blocks_per_multiprocessor = 0;
  double shared_bytes_per_multiprocessor = 0;
  double l2_bytes = 0;
  double clock_ghz = 0;

  double launch_us = 0;
  double block_start_ns = 0;
  double host_call_us = 0;
  double launch_and_wait_us = 0;
  double copy_us = 0;
  double pinned_gb_per_s = 0;
  double pageable_gb_per_s = 0;

  // What one multiprocessor does in a cycle.
  double float_lanes = 0;
  double double_lanes = 0;
  double special_lanes = 0;
  double shuffle_lanes = 0;
  double tensor_products = 0;
  double l1_lines = 0;
  double shared_atomic_cycles = 0;
  double shared_float_atomic_cycles = 0;

  // How long a warp waits for a result.
  double arithmetic_cycles = 0;
  double shuffle_cycles = 0;
  double barrier_cycles = 0;
  double shared_cycles = 0;
  double l1_cycles = 0;
  double l2_cycles = 0;
  double memory_cycles = 0;

  double memory_gb_per_s = 0;
  double l2_read_gb_per_s = 0;
  double l2_write_gb_per_s = 0;
  double multiprocessor_gb_per_s = 0;
  double l2_reads_per_ns = 0;
  double l2_writes_per_ns = 0;
  double l2_atomics_per_ns = 0;
  double same_word_atomic_ns = 0;
  double same_word_float_atomic_ns = 0;

  // Such as "NVIDIA T4 (uncalibrated)".
  std::string label() const { return calibrated ? name : name + " (uncalibrated)"; }
};

// A command hands its choice to the programs that it starts in this variable.
inline constexpr const char* card_variable = "EMU_DEVICE";

// One of estimate/cards/ by its name, or a file in their format. Throws if it is neither.
Card card_named(const std::string& name);

// Sets `card_variable`, if there is a name. Throws if the card that is then chosen does not exist.
void choose_card(const std::optional<std::string>& name);

// The one that `card_variable` names, or else the H100.
const Card& chosen_card();

}  // namespace emu
