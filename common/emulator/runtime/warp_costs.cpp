#include "emulator/runtime/warp_costs.hpp"

#include <algorithm>
#include <bit>

#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/observer.hpp"

namespace emu {
namespace {

void count_access(Warp& warp, const Event& event, const Request& request, Counts& counts) {
  Meter& meter = current_launch->meter;
  const EventKind kind = event.kind();
  unsigned sector_count = 0;
  unsigned conflicts = 0;
  if (kind <= EventKind::global_atomic) {
    const DistinctUnits sectors(request, request.lanes, sector_bytes);
    meter.global_access(warp, event, request, sectors);
    if (kind == EventKind::global_atomic) {
      counts[Count::global_atomics] += std::popcount(request.lanes);
    } else {
      const bool loads = kind == EventKind::global_load;
      ++counts[loads ? Count::load_requests : Count::store_requests];
      counts[loads ? Count::load_sectors : Count::store_sectors] += sector_count = sectors.size();
    }
  } else {
    const BankPasses passes = bank_passes_of(request, kind == EventKind::shared_load);
    meter.shared_access(warp, event, request, passes.all);
    if (kind != EventKind::shared_atomic) ++counts[Count::shared_requests];
    counts[Count::bank_conflicts] += conflicts = passes.conflicts;
  }
  if (kind == EventKind::global_atomic || kind == EventKind::shared_atomic) {
    counts[Count::atomics] += std::popcount(request.lanes);
  }
  if (observer != nullptr) {
    observer->request(warp.threads[std::countr_zero(request.lanes)], event.site(), event.address,
                      sector_count, conflicts);
  }
}

void count_instruction(Warp& warp, const LaneEvents& events, unsigned lanes, SiteCounts& counts) {
  const Event& event = *events[std::countr_zero(lanes) % lanes_per_warp];
  const EventKind kind = event.kind();
  if (kind == EventKind::excused_branch) return;
  if (kind == EventKind::basic_block || kind > EventKind::constant_load) {
    if (kind == EventKind::shuffle) ++counts[event.site()][Count::shuffles];
    return current_launch->meter.instruction(warp, event, lanes);
  }
  const Request request = request_of(events, lanes);
  if (kind == EventKind::constant_load) {
    if (request.lanes != 0) current_launch->meter.constant_load(warp, event, request);
    return;
  }
  Counts& at_site = counts[event.site()];
  if (request.lanes != 0) count_access(warp, event, request, at_site);
}

// Lanes that took a step together have gone on to different basic blocks. The branch itself is
// not hooked, but it ends just before the block that it falls through to.
void count_divergence(Warp& warp, const LaneEvents& next, unsigned lanes, Site from,
                      SiteCounts& counts) {
  constexpr Site hook_call_size = 5;
  Site fall_through = 0;
  for (const unsigned lane : Lanes(lanes)) {
    if (next[lane]->kind() != EventKind::basic_block) return;
    const Site target = next[lane]->site();
    if (fall_through == 0 || target - from - 1 < fall_through - from - 1) fall_through = target;
  }
  ++counts[fall_through - hook_call_size][Count::divergent_branches];
  current_launch->meter.divergence(warp, fall_through - hook_call_size);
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
      count_divergence(warp, next, together, previous, counts);
    }
    count_instruction(warp, next, active, counts);

    together = active;
    previous = next[std::countr_zero(active)]->site();
    for (const unsigned lane : Lanes(active)) logged ^= unsigned{++next[lane] == end[lane]} << lane;
  }
  for (const unsigned lane : Lanes(warp.existing)) warp.threads[lane].log.drop_until(next[lane]);
}

}  // namespace emu
