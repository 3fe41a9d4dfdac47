#include "emulator/runtime/races.hpp"

#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/observer.hpp"

namespace emu {
namespace {

bool is_strong(AccessKind kind) { return !is_plain(kind); }

unsigned distance(const Stamp& left, const Stamp& right) {
  if (left.block != right.block) return 3;
  if (left.thread / lanes_per_warp != right.thread / lanes_per_warp) return 2;
  return left.thread != right.thread ? 1 : 0;
}

// Whether remembering `later` in place of an access that is ordered before it loses no conflict.
bool subsumes(AccessKind later, AccessKind earlier) {
  return later == earlier || later == AccessKind::write;
}

}  // namespace

// One access by one thread.
class Races::Check {
 public:
  Check(Races& races, Thread& thread, const Allocation& allocation, const Access& access)
      : races_(races),
        launch_(*current_launch),
        thread_(thread),
        allocation_(allocation),
        access_(access),
        now_(launch_.stamp(thread, access.kind, access.site)),
        shared_(allocation.space == Space::shared),
        stale_below_(launch_.shares_device || allocation.host_accessible()
                         ? launch_.seen_by_all_below
                         : launch_.past.all_below) {
    now_.block_scope = access.block_scope;
    now_.read_only = access.read_only;
  }

  void visit(Shadow& shadow, Stamp& cell, size_t offset, size_t size) {
    if (!cell.holds_history && (stale(cell) || (subsumes(now_.kind, cell.kind) && settled(cell)))) {
      if (!shared_ && cell.block < launch_.operation.first_block) launch_.made_progress();
      cell = now_;
      return;
    }
    History& history = shadow.expand(cell);
    piece_ = access_.address + offset - allocation_.shadow_offset(access_.address);
    piece_size_ = size;
    if (!shared_ && untouched(history)) launch_.made_progress();

    // The writer that comes after a word's last atomic comes after them all: they form a chain.
    const bool after_atomics = now_.kind == AccessKind::write && settled(history.atomics.latest);
    compare(history.write);
    if (!after_atomics) compare(history.atomics);
    if (writes(now_.kind)) compare(history.reads);

    if (now_.kind == AccessKind::write) {
      history = {.write = now_, .atomics = {}, .reads = {}};
    } else if (now_.kind == AccessKind::volatile_write) {
      history.write = now_;
    } else {
      remember(writes(now_.kind) ? history.atomics : history.reads);
    }
  }

 private:
  // Left by an earlier user of the same shared memory, or by work that has finished for everybody
  // who could touch this memory.
  bool stale(const Stamp& stamp) const {
    return shared_ ? stamp.block != now_.block : stamp.block < stale_below_;
  }

  bool untouched(const History& history) const {
    return std::max({history.write.block, history.atomics.latest.block,
                     history.reads.latest.block}) < launch_.operation.first_block;
  }

  // Ordered by streams, barriers or program order, which is quick to see.
  bool settled(const Stamp& stamp) const {
    if (stamp.block != now_.block) {
      return stale(stamp) ||
             (stamp.block < launch_.operation.first_block && launch_.past.includes(stamp.block));
    }
    const unsigned apart = distance(stamp, now_);
    return stamp.time < thread_.block->barrier_time || apart == 0 ||
           (apart == 1 && stamp.time < thread_.warp->synced_at);
  }

  // Between blocks, and after a fence, a volatile word is a flag. Within a block it is more often
  // an attempt to do without a barrier.
  bool may_overlap(const Stamp& earlier) const {
    if (!is_strong(earlier.kind) || !is_strong(now_.kind)) return false;
    const bool same_block = earlier.block == now_.block;
    if (!same_block && (earlier.block_scope || now_.block_scope)) return false;
    if (is_atomic(earlier.kind) || is_atomic(now_.kind)) return true;
    if (writes(earlier.kind) && writes(now_.kind)) return false;
    if (same_block) return (writes(now_.kind) ? now_ : earlier).fenced;
    return !launch_.release_acquire.announced_without_fence(*thread_.block, access_.address);
  }

  void compare(const StampPair& pair) {
    compare(pair.latest);
    compare(pair.farthest);
  }

  void compare(const Stamp& earlier) {
    if (!settled(earlier) && !may_overlap(earlier)) judge(earlier);
  }

  bool covers(Knowledge knowledge, const Stamp& earlier) const {
    return launch_.owns(earlier.block)
               ? launch_.knowledge.covers(knowledge, now_.block, earlier)
               : launch_.knowledge.covers_earlier_work(knowledge, now_.block, earlier);
  }

  [[gnu::noinline]] void judge(const Stamp& earlier) {
    const auto known = races_.by_sites_.find({earlier.site, now_.site});
    if (known != races_.by_sites_.end() && known->second.cause <= RaceCause::unordered) return;

    Race race{&allocation_, access_.address, access_.size, earlier, now_};
    if (earlier.is_in_flight()) {
      race.cause = RaceCause::in_flight;
      race.earlier.thread -= Stamp::copy_engine;
      return races_.add(race);
    }
    if (covers(thread_.ordering.known, earlier)) return;
    if (!launch_.owns(earlier.block) && messages().announced(earlier, launch_.past)) return;
    if (covers(thread_.ordering.observed, earlier)) {
      // Volatile loads bypass the cache that a reader's fence would empty.
      if (is_strong(now_.kind)) return;
      race.cause = writes(now_.kind) ? RaceCause::writer_unfenced : RaceCause::reader_unfenced;
    }
    const auto stores = [](AccessKind kind) { return writes(kind) && !is_atomic(kind); };
    if (race.cause == RaceCause::unordered && stores(earlier.kind) && stores(now_.kind)) {
      Undecided& undecided =
          races_.undecided_.emplace_back(Undecided{race, piece_, piece_size_, 0});
      std::memcpy(&undecided.old_bytes, reinterpret_cast<const void*>(piece_), piece_size_);
    } else {
      races_.add(race);
    }
  }

  void remember(StampPair& pair) const {
    const auto worth = [&](const Stamp& stamp) -> unsigned {
      if (stale(stamp)) return 0;
      const unsigned weaker = is_plain(stamp.kind) && is_strong(now_.kind) ? 4 : 0;
      return weaker + (settled(stamp) ? 0 : distance(stamp, now_));
    };
    if (worth(pair.latest) > worth(pair.farthest)) pair.farthest = pair.latest;
    pair.latest = now_;
  }

  Races& races_;
  Launch& launch_;
  Thread& thread_;
  const Allocation& allocation_;
  const Access& access_;
  Stamp now_;
  const bool shared_;
  const uint32_t stale_below_;
  uintptr_t piece_ = 0;
  size_t piece_size_ = 0;
};

void Races::check(Thread& thread, const Allocation& allocation, Shadow& shadow,
                  const Access& access) {
  Check check(*this, thread, allocation, access);
  shadow.for_each_cell(
      allocation.shadow_offset(access.address), access.size,
      [&](Stamp& cell, size_t offset, size_t size) { check.visit(shadow, cell, offset, size); });
}

// The source has a barrier between the two accesses, and the block has come round to it again. So
// the accesses belong to different rounds of a loop.
static bool is_across_rounds(const Race& race) {
  if (running == nullptr || race.allocation->space != Space::shared) return false;
  const Block& block = *running->block;
  if (block.at_barrier == 0 || block.barrier_time == 0) return false;
  const Site barrier = block.first_at_barrier->site;
  return (race.earlier.site < barrier) != (race.later.site < barrier);
}

void Races::add(const Race& race) {
  // The library's flags, and its threads that store the same value, are not the user's to mend.
  const bool is_deliberate = race.cause == RaceCause::equal_stores ||
                             (is_strong(race.earlier.kind) && is_strong(race.later.kind));
  if (is_deliberate && is_library_site(race.earlier.site) && is_library_site(race.later.site))
    return;
  const auto [entry, is_new] = by_sites_.try_emplace({race.earlier.site, race.later.site}, race);
  if (!is_new && race.cause >= entry->second.cause) return;
  entry->second = race;
  entry->second.is_across_rounds = is_across_rounds(race);
}

[[gnu::noinline]] void Races::settle() {
  for (Undecided& store : undecided_) {
    const void* bytes = reinterpret_cast<const void*>(store.address);
    if (std::memcmp(bytes, &store.old_bytes, store.size) == 0) {
      store.race.cause = RaceCause::equal_stores;
    }
    add(store.race);
  }
  undecided_.clear();
}

void Races::report() {
  std::erase_if(by_sites_, [&](const auto& entry) {
    const Race& race = entry.second;
    const bool later_reads = !writes(race.later.kind);
    const Stamp& reader = later_reads ? race.later : race.earlier;
    const Stamp& other = later_reads ? race.earlier : race.later;
    // A volatile word that somebody spins on is a flag after all.
    if (reader.kind == AccessKind::volatile_read && other.kind == AccessKind::volatile_write &&
        polling_sites_.contains(reader.site)) {
      return true;
    }
    const auto peek = peek_sites_.find(reader.site);
    const bool peeks = peek != peek_sites_.end() && other.kind == AccessKind::atomic_write;
    // A stale first guess only costs a compare-and-swap loop another round.
    if (peeks && peek->second == Peek::before_compare_exchange) return true;
    const bool harmless = peeks || race.cause > RaceCause::reader_unfenced;
    if (observer != nullptr) observer->race(race, harmless);
    run_log().add(describe_race(race, harmless ? Severity::warning : Severity::error));
    return harmless;
  });
}

bool Races::involve(Site site) const {
  return std::ranges::any_of(by_sites_, [&](const auto& entry) {
    return entry.first.first == site || entry.first.second == site;
  });
}

void check_against_streams(const Allocation& allocation, const Access& access, const Past& past,
                           const Stamp& by, bool record) {
  Shadow& shadow = *allocation.shadow;
  const size_t start = allocation.shadow_offset(access.address);
  bool reported = false;
  shadow.for_each_cell(start, access.size, [&](Stamp& cell, size_t offset, size_t size) {
    const auto compare = [&](const Stamp& earlier) {
      if (reported || !(writes(earlier.kind) || writes(by.kind)) || past.includes(earlier.block)) {
        return;
      }
      // The host's flag, which a kernel polls, or a kernel's flag, which the host polls.
      const bool is_flag = is_strong(earlier.kind) &&
                           (is_strong(by.kind) || (by.block == 0 && !writes(earlier.kind)));
      if (is_flag || messages().announced(earlier, past)) return;
      const Race race{&allocation, access.address + offset - start,
                      access.size <= 16 ? access.size : size, earlier, by};
      run_log().add(describe_race(race, Severity::error));
      reported = true;
    };
    shadow.for_each_stamp(cell, compare);

    if (!record) return;
    if (!cell.holds_history && (writes(by.kind) || cell.block == 0)) {
      cell = by;
    } else if (History& history = shadow.expand(cell); writes(by.kind)) {
      history = {.write = by, .atomics = {}, .reads = {}};
    } else {
      if (!past.includes(history.reads.latest.block)) history.reads.farthest = history.reads.latest;
      history.reads.latest = by;
    }
  });
}

}  // namespace emu
