// Finds conflicting accesses that nothing orders, whatever order they happened to run in.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "emulator/runtime/run_log.hpp"
#include "emulator/runtime/streams.hpp"
#include "emulator/runtime/thread.hpp"

namespace emu {

enum class RaceCause : uint8_t {
  in_flight,  // the earlier access is an asynchronous copy
  unordered,
  reader_unfenced,  // the writer has released, and the reader has not acquired
  writer_unfenced,  // the same before a store, which no stale cache can spoil
  equal_stores      // every thread stored the same value
};

struct Race {
  const Allocation* allocation = nullptr;
  uintptr_t address = 0;
  size_t size = 0;
  Stamp earlier;
  Stamp later;
  RaceCause cause = RaceCause::unordered;
  bool is_across_rounds = false;  // of a loop that has one barrier
};

// What a plain read turned out to be, once the same thread used an atomic on the same word.
enum class Peek : uint8_t { before_compare_exchange, before_idempotent_update };

// The races of one launch. They are judged at its end, when it is known which reads were polls.
class Races {
 public:
  // Checks a thread's access against a word's history, and adds it.
  void check(Thread& thread, const Allocation& allocation, Shadow& shadow, const Access& access);

  void mark_polling(Site site) { polling_sites_.insert(site); }
  void mark_peek(Site site, Peek peek) { peek_sites_.emplace(site, peek); }

  // A hook runs before its store, so the stored value is compared before the next one.
  void settle_equal_stores() {
    if (!undecided_.empty()) settle();
  }

  void report();
  bool involve(Site site) const;
  bool any() const { return !by_sites_.empty(); }

 private:
  class Check;
  struct Undecided {
    Race race;
    uintptr_t address;
    size_t size;
    uint32_t old_bytes;
  };

  void add(const Race& race);
  void settle();

  std::map<std::pair<Site, Site>, Race> by_sites_;
  std::vector<Undecided> undecided_;
  std::unordered_set<Site> polling_sites_;
  std::unordered_map<Site, Peek> peek_sites_;
};

// The same for the host or a copy, which are ordered by streams alone. `by.block` is 0 for the
// host. Accesses that the host does not wait for are recorded, for later ones to be checked
// against.
void check_against_streams(const Allocation& allocation, const Access& access, const Past& past,
                           const Stamp& by, bool record);

Observation describe_race(const Race& race, Severity severity);

}  // namespace emu
