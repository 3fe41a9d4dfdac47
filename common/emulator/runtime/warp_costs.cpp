#include "emulator/runtime/warp_costs.hpp"

#include <algorithm>
#include <bit>

#include "emulator/runtime/observer.hpp"

namespace emu {
namespace {

constexpr size_t sector_size = 32;
constexpr size_t bank_count = 32;
constexpr size_t bank_width = 4;

using LaneEvents = std::array<const Event*, lanes_per_warp>;

// One memory instruction of a warp.
struct Request {
  unsigned lanes = 0;
  size_t size = 0;
  std::array<uint64_t, lanes_per_warp> addresses{};
};

// Folding is the compiler's decision, so it holds only if it holds for every lane.
Request request_of(const LaneEvents& events, unsigned lanes) {
  Request request;
  bool redundant = true;
  size_t vector_size = 16;
  for (const unsigned lane : Lanes(lanes)) {
    redundant = redundant && events[lane]->redundant;
    vector_size = std::min<size_t>(vector_size, events[lane]->vector_size);
    request.size = std::max<size_t>(request.size, events[lane]->size);
  }
  if (redundant) return request;
  request.lanes = lanes;
  request.size = std::max(request.size, vector_size);
  for (const unsigned lane : Lanes(lanes)) {
    request.addresses[lane] = events[lane]->address & ~(request.size - 1);
  }
  return request;
}

// Calls visit(unit) once for each distinct unit of memory that the lanes address.
template <typename Visit>
void for_each_distinct(const Request& request, unsigned lanes, size_t unit_size, Visit visit) {
  std::array<uint64_t, lanes_per_warp> units{};
  size_t count = 0;
  for (const unsigned lane : Lanes(lanes)) units[count++] = request.addresses[lane] / unit_size;
  const auto end = units.begin() + count;
  if (!std::is_sorted(units.begin(), end)) std::sort(units.begin(), end);
  std::for_each(units.begin(), std::unique(units.begin(), end), visit);
}

unsigned sectors_of(const Request& request) {
  unsigned sectors = 0;
  for_each_distinct(request, request.lanes, sector_size, [&](uint64_t) { ++sectors; });
  return sectors;
}

bool pairs_up(const Request& request, unsigned partner_bit) {
  for (const unsigned lane : Lanes(request.lanes)) {
    const unsigned partner = lane ^ partner_bit;
    if ((request.lanes >> partner & 1) != 0 &&
        request.addresses[partner] != request.addresses[lane]) {
      return false;
    }
  }
  return true;
}

// The banks serve 128 bytes at a time: a warp of words, half a warp of 8-byte values or a quarter
// of 16-byte ones, and twice as many lanes if they load in pairs. Conflicts arise within a group.
unsigned bank_conflicts_of(const Request& request, bool loads) {
  const size_t unit_size = std::max(request.size, bank_width);
  const size_t units_per_row = bank_count * bank_width / unit_size;
  const bool paired =
      loads && unit_size > bank_width && (pairs_up(request, 1) || pairs_up(request, 2));
  const size_t group_size = paired ? 2 * units_per_row : units_per_row;

  unsigned conflicts = 0;
  for (unsigned first = 0; first < lanes_per_warp; first += group_size) {
    const unsigned group = request.lanes & ((uint64_t{1} << group_size) - 1) << first;
    std::array<uint8_t, bank_count> waiting{};
    unsigned rounds = 1;
    for_each_distinct(request, group, unit_size, [&](uint64_t unit) {
      rounds = std::max<unsigned>(rounds, ++waiting[unit % units_per_row]);
    });
    conflicts += rounds - 1;
  }
  return conflicts;
}

void count_instruction(const LaneEvents& events, unsigned lanes, SiteCounts& all_counts) {
  const Event& event = *events[std::countr_zero(lanes)];
  const EventKind kind = event.kind();
  if (kind == EventKind::basic_block || kind == EventKind::other_warp_operation ||
      kind == EventKind::constant_load) {
    return;
  }
  Counts& counts = all_counts[event.site()];
  unsigned sectors = 0;
  unsigned conflicts = 0;
  if (kind == EventKind::shuffle) {
    ++counts[Count::shuffles];
  } else if (kind == EventKind::global_atomic || kind == EventKind::shared_atomic) {
    counts[Count::atomics] += std::popcount(lanes);
    if (kind == EventKind::global_atomic) {
      counts[Count::global_atomics] += std::popcount(lanes);
    } else {
      conflicts = bank_conflicts_of(request_of(events, lanes), false);
      counts[Count::bank_conflicts] += conflicts;
    }
  } else if (const Request request = request_of(events, lanes); request.lanes == 0) {
    return;
  } else if (kind == EventKind::global_load) {
    ++counts[Count::load_requests];
    sectors = sectors_of(request);
    counts[Count::load_sectors] += sectors;
  } else if (kind == EventKind::global_store) {
    ++counts[Count::store_requests];
    sectors = sectors_of(request);
    counts[Count::store_sectors] += sectors;
  } else {
    ++counts[Count::shared_requests];
    conflicts = bank_conflicts_of(request, kind == EventKind::shared_load);
    counts[Count::bank_conflicts] += conflicts;
  }
  if (observer != nullptr && kind != EventKind::shuffle) {
    observer->request(running->warp->threads[std::countr_zero(lanes)], event.site(), event.address,
                      sectors, conflicts);
  }
}

// Lanes that took a step together have gone on to different basic blocks. The branch itself is
// not hooked, but it ends just before the block that it falls through to.
void count_divergence(const LaneEvents& next, unsigned lanes, Site from, SiteCounts& counts) {
  constexpr Site hook_call_size = 5;
  Site fall_through = 0;
  for (const unsigned lane : Lanes(lanes)) {
    if (next[lane]->kind() != EventKind::basic_block) return;
    const Site target = next[lane]->site();
    if (fall_through == 0 || target - from - 1 < fall_through - from - 1) fall_through = target;
  }
  ++counts[fall_through - hook_call_size][Count::divergent_branches];
}

unsigned lanes_ranked(const LaneEvents& next, unsigned lanes, uint64_t rank) {
  unsigned equal = 0;
  for (const unsigned lane : Lanes(lanes)) equal |= unsigned{next[lane]->rank == rank} << lane;
  return equal;
}

}  // namespace

void count_warp(Warp& warp, unsigned unfinished, SiteCounts& counts) {
  LaneEvents next{};
  LaneEvents end{};
  unsigned logged = 0;
  for (const unsigned lane : Lanes(warp.existing)) {
    next[lane] = warp.threads[lane].log.begin();
    end[lane] = warp.threads[lane].log.end();
    logged |= unsigned{next[lane] != end[lane]} << lane;
  }

  unsigned together = 0;
  Site previous = 0;
  while (logged != 0 && (unfinished & ~logged) == 0) {
    uint64_t first = UINT64_MAX;
    for (const unsigned lane : Lanes(logged)) first = std::min(first, next[lane]->rank);
    const unsigned active = lanes_ranked(next, logged, first);

    together &= logged;
    if ((together & ~active) != 0 &&
        lanes_ranked(next, together, next[std::countr_zero(together)]->rank) != together) {
      count_divergence(next, together, previous, counts);
    }
    count_instruction(next, active, counts);

    together = active;
    previous = next[std::countr_zero(active)]->site();
    for (const unsigned lane : Lanes(active)) logged ^= unsigned{++next[lane] == end[lane]} << lane;
  }
  for (const unsigned lane : Lanes(warp.existing)) warp.threads[lane].log.drop_until(next[lane]);
}

}  // namespace emu
