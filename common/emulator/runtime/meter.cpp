#include "emulator/runtime/meter.hpp"

#include "emulator/arithmetic.hpp"
#include "emulator/estimate/model.hpp"
#include "emulator/runtime/block_pool.hpp"
#include "emulator/runtime/thread.hpp"

namespace emu {
namespace {

constexpr size_t sectors_per_line = 4;
constexpr uint32_t sectors_in_l1 = 8192;
constexpr size_t sectors_per_slice =
    16;  // side by side in one part of the L2 cache, which takes turns

// The time that a warp on its own takes for an independent instruction, beside a dependent one.
constexpr float independent_share = 0.4F;

// It ticks for each sector that passes the L2 cache, in any launch.
constinit uint32_t sector_clock = 0;

// A warp is replayed after it has run, so a lane may have freed its memory since.
SectorUse& use_of(uint64_t sector) {
  static SectorUse forgotten;
  const Allocation* array = allocation_at(sector * sector_bytes);
  if (array == nullptr || array->shadow == nullptr) return forgotten = {};
  const uint64_t index = sector - (array->begin / sector_bytes & ~uint64_t{1});
  return index < array->shadow->sectors() ? array->shadow->sector_use(index) : forgotten = {};
}

// Counts the cache lines of sectors that come in rising order.
struct LineCounter {
  unsigned lines = 0;
  uint64_t last = 0;

  void add(uint64_t sector) {
    lines += std::exchange(last, sector / sectors_per_line) != sector / sectors_per_line;
  }
};

unsigned lines_of(const DistinctUnits& sectors) {
  LineCounter counter;
  for (const uint64_t sector : sectors) counter.add(sector);
  return counter.lines;
}

// Addresses that rise and fall from lane to lane were most likely loaded, or depend on what was.
bool is_scattered(const Request& request) {
  unsigned rises = 0;
  unsigned falls = 0;
  uint64_t last = request.first_address();
  for (const unsigned lane : Lanes(request.lanes)) {
    rises += request.addresses[lane] > last;
    falls += request.addresses[lane] < last;
    last = request.addresses[lane];
  }
  return 4 * std::min(rises, falls) > static_cast<unsigned>(std::popcount(request.lanes));
}

}  // namespace

void Meter::begin() { started_at_ = sector_clock; }

void Hottest::add(uint64_t place, unsigned count, Site at) {
  const uint32_t total = updates[place] += count;
  if (total <= most) return;
  most = total;
  site = at;
}

void Meter::start(Block& block) {
  block.meter = {.demands = {}, .swapped_words = {}, .started_at = sector_clock};
  for (Warp& warp : block.warps) warp.meter = {};
}

void Meter::turn_to(Warp& warp, Site site) {
  warp_ = &warp.meter;
  block_ = &warp.threads->block->meter;
  if (site != at_ || site_ == nullptr) site_ = &sites[at_ = site];
}

void Meter::add(Demand demand, double amount) {
  block_->demands[demand] += amount;
  site_->demands[demand] += amount;
}

void Meter::add_wait(Demand demand, double amount) {
  warp_->waits[demand] += amount;
  site_->demands[demand] += amount;
}

void Meter::issue(double instructions) {
  add(Demand::instructions, instructions);
  add_wait(Demand::arithmetic_waits, instructions * independent_share);
}

void Meter::wait_for_loads() {
  const Level level = std::exchange(warp_->slowest_load, Level::none);
  warp_->loads_in_flight = 0;
  if (level == Level::none) return;
  const auto wait =
      static_cast<Demand>(static_cast<int>(Demand::shared_waits) + static_cast<int>(level) - 1);
  ++warp_->waits[wait];
  ++sites[warp_->slowest_load_at].demands[wait];
}

void Meter::start_load(const Request& request, Level level) {
  constexpr unsigned most_loads_in_flight = 16;
  // A lone lane has no neighbours to show that it chases pointers, but its strides do.
  const uint64_t stride = request.first_address() - warp_->last_address;
  const bool jumps = warp_->last_load_at == at_ && stride != warp_->last_stride &&
                     std::popcount(request.lanes) < 4;
  // What an unrolled loop gathers is again in flight together.
  const bool gathers = warp_->last_load_at != at_ || warp_->round != 0;
  if (jumps || (gathers && is_scattered(request)) ||
      (level > Level::shared && ++warp_->loads_in_flight > most_loads_in_flight)) {
    wait_for_loads();
  }
  warp_->last_load_at = at_;
  warp_->last_address = request.first_address();
  warp_->last_stride = stride;
  if (level <= warp_->slowest_load) return;
  warp_->slowest_load = level;
  warp_->slowest_load_at = at_;
}

void Meter::instruction(Warp& warp, const Event& event, unsigned lanes) {
  const Arithmetic* arithmetic =
      event.kind() == EventKind::basic_block ? arithmetic_at(event.address) : nullptr;
  if (warp.meter.spins || (event.kind() == EventKind::basic_block && arithmetic == nullptr)) return;
  turn_to(warp, event.site());
  if (arithmetic != nullptr) {
    add(Demand::instructions, arithmetic->instructions);
    add(Demand::operations, arithmetic->operations * static_cast<double>(std::popcount(lanes)));
    add(Demand::double_instructions, arithmetic->double_instructions);
    add(Demand::special_instructions, arithmetic->special_instructions);
    add_wait(Demand::arithmetic_waits,
             std::max(arithmetic->depth, arithmetic->instructions * independent_share));
    warp_->has_indexed_atomics = arithmetic->indexed_atomics != 0;
    warp_->rounds += arithmetic->round > fixed_loop_round ? 1 : 0;
    if ((warp_->round += arithmetic->round) < 1) return;
    warp_->round = 0;
    wait_for_loads();
  } else if (event.kind() == EventKind::matrix_product) {
    constexpr double products_per_wait = 1024;
    add(Demand::tensor_products, event.address);
    add(Demand::instructions, 1);
    add_wait(Demand::arithmetic_waits, event.address / products_per_wait);
  } else if (event.kind() == EventKind::fence) {
    wait_for_loads();
    add_wait(Demand::l2_waits, 2);  // the stores get there, and their answers come back
  } else if (event.address == static_cast<uint64_t>(WarpOperation::matrix) ||
             event.address == static_cast<uint64_t>(WarpOperation::sync)) {
    ++warp_->steps;  // but it is no instruction of its own
  } else {
    ++warp_->steps;
    wait_for_loads();
    add(Demand::instructions, 1);
    const bool shuffles = event.kind() == EventKind::shuffle;
    add(Demand::shuffles, shuffles ? 1 : 0);
    add_wait(shuffles ? Demand::shuffle_waits : Demand::arithmetic_waits, shuffles ? 1 : 2);
  }
}

// How long a spin lasts here says nothing about a GPU.
bool Meter::is_repeated_poll(const Request& request) {
  warp_->spins = request.variety == Variety::poll && warp_->last_load_at == at_ &&
                 warp_->last_address == request.first_address();
  warp_->steps += warp_->spins ? 0 : 1;
  return warp_->spins;
}

Level Meter::visit_l2(uint64_t sector, bool reads, bool writes) {
  SectorUse& use = use_of(sector);
  const uint32_t last_used_at = std::exchange(use.used_at, ++sector_clock);
  if (writes && std::exchange(use.written_at, sector_clock) <= started_at_) {
    add(Demand::written_bytes, sector_bytes);
  }
  if (last_used_at > started_at_) {
    if (sector_clock - last_used_at > distinct_sectors_ / 4)
      add(Demand::reused_bytes, sector_bytes);
    return Level::l2;
  }
  ++distinct_sectors_;
  // Memory delivers sectors in pairs.
  if (!reads || use_of(sector ^ 1).used_at > started_at_) return Level::l2;
  add(Demand::read_bytes, 2 * sector_bytes);
  return Level::memory;
}

void Meter::global_load(const Request& request, const DistinctUnits& sectors) {
  const bool polls = request.variety == Variety::poll;
  const uint32_t evicted_until =
      std::max(block_->started_at, sector_clock - std::min(sector_clock, sectors_in_l1));
  Level level = Level::l1;
  unsigned misses = 0;
  LineCounter missed;
  for (const uint64_t sector : sectors) {
    SectorUse& use = use_of(sector);
    if (!polls && use.fetched_at > evicted_until) continue;
    level = std::max(level, visit_l2(sector, true, false));
    use.fetched_at = sector_clock;
    ++misses;
    missed.add(sector);
  }
  add(Demand::l2_read_sectors, misses);
  add(Demand::l2_read_requests, missed.lines);
  start_load(request, level);
  if (polls) wait_for_loads();
}

// The most of these lanes that update one word. nvcc lets one lane act for its warp, if it sees
// that all have the same integer.
unsigned Meter::turns_of_atomic(const Request& request, unsigned lanes) const {
  std::array<uint64_t, lanes_per_warp> words{};
  size_t count = 0;
  for (const unsigned lane : Lanes(lanes)) words[count++] = request.addresses[lane];
  std::sort(words.begin(), words.begin() + count);
  unsigned most = 1;
  for (size_t index = 1, run = 1; index < count; ++index) {
    run = words[index] == words[index - 1] ? run + 1 : 1;
    most = std::max<unsigned>(most, run);
  }
  const bool is_merged = request.variety <= Variety::ordinary && !warp_->has_indexed_atomics &&
                         most == static_cast<unsigned>(std::popcount(request.lanes));
  return is_merged ? 1 : most;
}

void Meter::global_atomic(const Request& request, const DistinctUnits& sectors) {
  Level level = Level::l2;
  for (const uint64_t sector : sectors) {
    unsigned lanes = 0;
    for (const unsigned lane : Lanes(request.lanes)) {
      lanes |= unsigned{request.addresses[lane] / sector_bytes == sector} << lane;
    }
    const unsigned turns = std::has_single_bit(lanes) ? 1 : turns_of_atomic(request, lanes);
    level = std::max(level, visit_l2(sector, true, true));
    add(Demand::l2_atomics, turns);
    slices_.add(sector / sectors_per_slice, turns, at_);
    if (request.variety == Variety::floating) float_sectors_.add(sector, turns, at_);
  }
  for (const unsigned lane : Lanes(request.variety == Variety::swap ? request.lanes : 0)) {
    swapped_words_.add(request.addresses[lane], 1, at_);
  }
  // Few callers use the old value, so it is only waited for along with other loads.
  warp_->slowest_load = std::max(warp_->slowest_load, level);
  warp_->slowest_load_at = at_;
  if (request.variety == Variety::swap) wait_for_loads();
}

void Meter::global_access(Warp& warp, const Event& event, const Request& request,
                          const DistinctUnits& sectors) {
  turn_to(warp, event.site());
  if (is_repeated_poll(request)) return;
  issue(2.5);  // with its address, which has two words
  const bool loads = event.kind() == EventKind::global_load;
  const unsigned lines = lines_of(sectors);
  const unsigned passes = lines <= 2 ? lines : bank_passes_of(request, loads).all;
  add(Demand::l1_passes, passes);
  add(Demand::l1_extra_lines, lines - std::min(lines, passes));

  const Allocation* array = allocation_at(request.first_address());
  if (array != nullptr && array->space == Space::pinned)
    add(Demand::host_bytes, sector_bytes * sectors.size());
  if (request.variety == Variety::bytewise)
    add_wait(Demand::l1_waits, static_cast<double>(request.size));
  if (loads) return global_load(request, sectors);
  // No later load may pass a store that could change it.
  if (!loads_pass_stores) wait_for_loads();
  if (event.kind() == EventKind::global_atomic) return global_atomic(request, sectors);
  // The rest of a sector that is written in part has to be fetched.
  const bool is_partial =
      2 * request.size * std::popcount(request.lanes) <= sector_bytes * sectors.size();
  for (const uint64_t sector : sectors) visit_l2(sector, is_partial, true);
  add(Demand::l2_write_sectors, sectors.size());
  add(Demand::l2_write_requests, lines);
}

void Meter::shared_access(Warp& warp, const Event& event, const Request& request, unsigned passes) {
  turn_to(warp, event.site());
  if (is_repeated_poll(request)) return;
  if (event.kind() == EventKind::shared_load) {
    // nvcc makes one wide load of those that an unrolled loop makes side by side.
    constexpr size_t widest = 16;
    const uint64_t address = request.first_address();
    const bool follows =
        site_->last_shared_address + request.size == address && site_->last_round == warp_->rounds;
    site_->last_shared_address = address;
    site_->last_round = warp_->rounds;
    const auto is_in_step = [&](uint64_t each) {
      return each == 0 || (each - address) % widest == 0;
    };
    if (follows && address % widest != 0 && std::ranges::all_of(request.addresses, is_in_step))
      return;
    start_load(request, Level::shared);
  } else if (warp_->slowest_load == Level::shared || event.kind() == EventKind::shared_atomic) {
    wait_for_loads();
  }
  issue(1.5);
  add(Demand::shared_passes, passes);
  add_wait(Demand::arithmetic_waits, (passes - 1) / 2.0);
  if (event.kind() != EventKind::shared_atomic) return;

  // The hardware counts the lanes that add 1 to a word. For a float, each lane has to swap.
  const bool is_loop = request.variety >= Variety::wide;
  const unsigned turns =
      request.variety == Variety::increment ? 1 : turns_of_atomic(request, request.lanes);
  add(is_loop ? Demand::shared_float_atomics : Demand::shared_atomics, is_loop ? turns : turns - 1);
  add_wait(Demand::shared_waits, is_loop ? 2 * turns : 0);
  for (const unsigned lane : Lanes(is_loop ? request.lanes : 0)) {
    block_->swapped_words.add(request.addresses[lane], 1, at_);
  }
}

// One value for all lanes is an operand of the instruction that uses it. Others take turns.
void Meter::constant_load(Warp& warp, const Event& event, const Request& request) {
  turn_to(warp, event.site());
  ++warp_->steps;
  const unsigned values = DistinctUnits(request, request.lanes, request.size).size();
  if (values > 1) issue(2.0 * values);
}

// The warp has to come together again afterwards.
void Meter::divergence(Warp& warp, Site site) {
  if (warp.meter.spins) return;
  turn_to(warp, site);
  add_wait(Demand::arithmetic_waits, 2);
}

void Meter::meet(Block& block) {
  Demands slowest;
  double longest = -1;
  unsigned steps = 0;
  for (Warp& warp : block.warps) {
    warp_ = &warp.meter;
    wait_for_loads();
    const double cycles = waiting_cycles(warp_->waits, chosen_card());
    if (cycles > longest) slowest = warp_->waits;
    longest = std::max(longest, cycles);
    steps = std::max(steps, std::exchange(warp_->steps, 0));
    warp_->waits = {};
    warp_->round = 0;
    warp_->spins = false;
  }
  block.meter.demands += slowest;
  block.meter.steps += steps + 1;
}

void Meter::barrier(Block& block, Site site) {
  meet(block);
  turn_to(block.warps.front(), site);
  add(Demand::barrier_waits, 1);
  add(Demand::instructions, static_cast<double>(block.warps.size()));
}

void Meter::finish(Block& block) {
  constexpr double instructions_to_start_and_end = 6;
  meet(block);
  Demands& demands = block.meter.demands;
  demands[Demand::blocks] = 1;
  // Whichever warp it is from, one swap of a word succeeds in each round trip.
  demands[Demand::shared_waits] += block.meter.swapped_words.most;
  demands[Demand::instructions] +=
      instructions_to_start_and_end * static_cast<double>(block.warps.size());
  workload_.total += demands;
  std::ranges::transform(demands.values, workload_.busiest_block.values,
                         workload_.busiest_block.values.begin(), std::ranges::max);
  most_steps_ = std::max(most_steps_, block.meter.steps);
  workload_.block_size = block.size;
  workload_.shared_bytes = std::max<unsigned>(workload_.shared_bytes, shared_bytes_of(block));
}

Workload Meter::workload(uint64_t span) {
  for (const auto& [demand, hottest] : {std::pair(Demand::hottest_atomics, &slices_),
                                        std::pair(Demand::hottest_float_atomics, &float_sectors_),
                                        std::pair(Demand::hottest_word_swaps, &swapped_words_)}) {
    if (hottest->most == 0) continue;
    workload_.total[demand] = sites[hottest->site].demands[demand] = hottest->most;
  }
  workload_.total[Demand::steps_between_blocks] =
      static_cast<double>(span - std::min(span, most_steps_));
  return workload_;
}

}  // namespace emu
