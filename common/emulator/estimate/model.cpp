#include "emulator/estimate/model.hpp"

#include <algorithm>
#include <cmath>

namespace emu {
namespace {

using enum Demand;

constexpr double warp_lanes = 32;

double microseconds_of(double cycles, const Card& card) { return cycles / card.clock_ghz / 1000; }
double transfer_microseconds(double bytes, double gb_per_s) { return bytes / gb_per_s / 1000; }

// The limits inside one multiprocessor, if it had all of these demands to itself.
Limits multiprocessor_limits(const Demands& work, const Card& card) {
  Limits cycles;
  cycles[Bound::instructions] =
      warp_lanes * std::max({work[instructions] / card.float_lanes,
                             work[double_instructions] / card.double_lanes,
                             work[special_instructions] / card.special_lanes});
  cycles[Bound::tensor_cores] = work[tensor_products] / card.tensor_products;
  const double l1 = work[l1_passes] + work[l1_extra_lines] / card.l1_lines;
  const double shared = work[shared_passes] + work[shuffles] * warp_lanes / card.shuffle_lanes;
  const double atomics = work[shared_atomics] * card.shared_atomic_cycles +
                         work[shared_float_atomics] * card.shared_float_atomic_cycles;
  // One unit does all three, and the limit is named after what it does most.
  cycles[l1 > std::max(shared, atomics) ? Bound::l1
         : shared >= atomics            ? Bound::shared_memory
                                        : Bound::atomics] = l1 + shared + atomics;
  // The link to the L2 cache takes a request, or a sector to be written, in each cycle.
  cycles[Bound::l2] = work[l2_read_requests] + work[l2_write_sectors] + work[l2_atomics];

  Limits limits;
  std::ranges::transform(cycles.values, limits.values.begin(),
                         [&](double each) { return microseconds_of(each, card); });
  limits[Bound::l2] = std::max(
      limits[Bound::l2],
      transfer_microseconds(sector_bytes * work[l2_read_sectors], card.multiprocessor_gb_per_s));
  return limits;
}

// Half of the L2 cache mirrors the other half, or is taken by what streams through it. What fits
// into the rest is found there again, and need not be written back before the kernel ends.
double memory_bytes_of(const Demands& work, const Card& card) {
  const double footprint = work[read_bytes] + work[written_bytes];
  const double missing_share = std::max(0.0, 1 - card.l2_bytes / 2 / std::max(footprint, 1.0));
  return work[read_bytes] + missing_share * (work[written_bytes] + work[reused_bytes]);
}

// The limits that all multiprocessors share.
Limits card_limits(const Demands& work, const Card& card) {
  Limits limits;
  limits[Bound::launch] = work[blocks] * card.block_start_ns / 1000;
  limits[Bound::memory] = transfer_microseconds(memory_bytes_of(work, card), card.memory_gb_per_s);
  limits[Bound::host_link] = transfer_microseconds(work[host_bytes], card.pinned_gb_per_s);
  limits[Bound::l2] =
      std::max(transfer_microseconds(sector_bytes * work[l2_read_sectors], card.l2_read_gb_per_s),
               work[l2_read_requests] / card.l2_reads_per_ns / 1000) +
      std::max(transfer_microseconds(sector_bytes * work[l2_write_sectors], card.l2_write_gb_per_s),
               work[l2_write_requests] / card.l2_writes_per_ns / 1000);
  // Of all the threads that try to swap one word, one succeeds in each round trip.
  limits[Bound::atomics] =
      std::max({work[l2_atomics] / card.l2_atomics_per_ns / 1000,
                work[hottest_atomics] * card.same_word_atomic_ns / 1000,
                work[hottest_float_atomics] * card.same_word_float_atomic_ns / 1000,
                microseconds_of(work[hottest_word_swaps] * card.l2_cycles, card)});
  return limits;
}

void raise_to(Limits& limits, const Limits& others, double factor = 1) {
  for (size_t index = 0; index < limits.values.size(); ++index) {
    limits.values[index] = std::max(limits.values[index], factor * others.values[index]);
  }
}

Occupancy occupancy_of(const Workload& workload, const Card& card) {
  constexpr double reserved_shared_bytes = 1024;
  const double threads = std::ceil(workload.block_size / warp_lanes) * warp_lanes;
  const auto [room, limited_by] = std::min<std::pair<double, const char*>>(
      {{std::floor(card.threads_per_multiprocessor / threads), "threads"},
       {card.blocks_per_multiprocessor, "the most allowed"},
       {std::floor(card.shared_bytes_per_multiprocessor /
                   (workload.shared_bytes + reserved_shared_bytes)),
        "shared memory"}},
      [](const auto& left, const auto& right) { return left.first < right.first; });
  Occupancy occupancy{std::max(room, 1.0), limited_by};
  occupancy.waves = workload.total[blocks] / occupancy.blocks / card.multiprocessors;
  occupancy.share =
      std::min(occupancy.waves, 1.0) * occupancy.blocks * threads / card.threads_per_multiprocessor;
  return occupancy;
}

// Each place for a block runs its blocks one after another.
double latency_cycles(const Workload& workload, const Occupancy& occupancy, const Card& card) {
  const double mean = waiting_cycles(workload.total, card) / workload.total[blocks];
  const double longest = waiting_cycles(workload.busiest_block, card);
  // A step of a chain through several blocks may cross the card, or stay inside a block.
  const double step = (card.l2_cycles + card.shared_cycles) / 2;
  // A new block's first instructions wait for its arguments and indices.
  return longest + (std::ceil(occupancy.waves) - 1) * (mean + card.l2_cycles) +
         workload.total[steps_between_blocks] * step;
}

}  // namespace

const char* meaning_of(Bound bound) {
  constexpr std::array<const char*, bound_names.size()> meanings = {
      "the cost of starting kernels and blocks",
      "latency: too few warps have work while the others wait for results",
      "the bandwidth of global memory",
      "traffic to the L2 cache: repeated or scattered accesses",
      "the rate of loads and stores, which uncoalesced accesses lower",
      "the rate of shared memory accesses and shuffles, which bank conflicts lower",
      "the rate of arithmetic instructions",
      "the tensor cores",
      "atomics that take turns",
      "the link to the host's memory"};
  return meanings[static_cast<size_t>(bound)];
}

Bound Limits::largest() const {
  return static_cast<Bound>(std::ranges::max_element(values) - values.begin());
}

double waiting_cycles(const Demands& demands, const Card& card) {
  // The counts take each of these to wait for the one before, but nvcc finds some that need not.
  constexpr double arithmetic_share = 0.85;
  constexpr double shuffle_share = 0.6;
  return arithmetic_share * demands[arithmetic_waits] * card.arithmetic_cycles +
         shuffle_share * demands[shuffle_waits] * card.shuffle_cycles +
         demands[barrier_waits] * card.barrier_cycles + demands[shared_waits] * card.shared_cycles +
         demands[l1_waits] * card.l1_cycles + demands[l2_waits] * card.l2_cycles +
         demands[memory_waits] * card.memory_cycles;
}

Limits limits_of(const Demands& demands, const Card& card) {
  Limits limits = card_limits(demands, card);
  raise_to(limits, multiprocessor_limits(demands, card), 1 / card.multiprocessors);
  limits[Bound::latency] = microseconds_of(waiting_cycles(demands, card), card);
  return limits;
}

Estimate estimate(const Workload& workload, const Card& card) {
  if (!workload.was_counted()) return {};
  const Demands& total = workload.total;
  Estimate result{.limits = limits_of(total, card), .occupancy = occupancy_of(workload, card)};
  Limits& limits = result.limits;
  limits[Bound::latency] = 0;
  result.busy_microseconds = limits[limits.largest()];

  // Blocks are dealt out whole, and some multiprocessor gets the busiest and a full share of
  // others.
  const double others = (std::ceil(total[blocks] / card.multiprocessors) - 1) / total[blocks];
  Demands busiest = workload.busiest_block;
  for (size_t index = 0; index < busiest.values.size(); ++index)
    busiest.values[index] += others * total.values[index];
  raise_to(limits, multiprocessor_limits(busiest, card));

  // The units work side by side, but never perfectly: limits of like size add up in part.
  double powers = 0;
  for (const double limit : limits.values) powers += std::pow(limit, 4);
  const double throughput = std::pow(powers, 1.0 / 4);
  limits[Bound::latency] = microseconds_of(latency_cycles(workload, result.occupancy, card), card);
  // With cold caches, the first instructions come from memory too, and then the arguments.
  const double start = card.launch_us + microseconds_of(2 * card.memory_cycles, card);
  result.microseconds = start + std::hypot(throughput, limits[Bound::latency]);
  limits[Bound::launch] += start;
  return result;
}

double copy_microseconds(double bytes, Route route, const Card& card) {
  if (route == Route::on_device) {
    return card.launch_us + transfer_microseconds(bytes, card.memory_gb_per_s);
  }
  return card.copy_us + transfer_microseconds(bytes, route == Route::pinned
                                                         ? card.pinned_gb_per_s
                                                         : card.pageable_gb_per_s);
}

}  // namespace emu
