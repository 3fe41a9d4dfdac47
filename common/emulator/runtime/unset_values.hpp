// Values that nothing has set, and whether they matter. Reading one is a doubt. It becomes an error
// when garbage that came of it reaches the host, or when the launch or the program fails.
#pragma once

#include <cstring>
#include <unordered_map>
#include <vector>

#include "emulator/runtime/run_log.hpp"
#include "emulator/runtime/thread.hpp"

namespace emu {

// What a local variable holds until it is set. It is huge like poison, but no memset makes it.
inline constexpr uint32_t unset_word = 0x7f6b'3e91;
inline constexpr uint8_t unset_bool = 0x91;

[[gnu::always_inline]] inline bool is_unset_local(const Thread& thread, uintptr_t address,
                                                  size_t size) {
  if (size == 1)
    return *reinterpret_cast<const uint8_t*>(address) == unset_bool && address == thread.unset_flag;
  return size >= 4 && std::memcmp(reinterpret_cast<const void*>(address), &unset_word, 4) == 0;
}

// Those of one launch.
class UnsetValues {
 public:
  [[gnu::noinline]] void read(Thread& thread, const Allocation& allocation, const Access& access);
  [[gnu::noinline]] void read_local(Thread& thread, uintptr_t code);

  // A lane that only offers its unset variable has not used it. One that receives it has.
  static void shuffle(Warp& warp, unsigned lanes);

  void watch(Thread& thread, const Allocation& allocation, const Access& access);

  // Arithmetic on poison, or on the loser of a race, overflows, which is no second bug.
  void expect_poison() { has_poison_ = true; }
  void unless_garbage(const Observation& finding);

  void report();

 private:
  struct Store {
    uintptr_t address;
    uint32_t size;
    bool is_garbage;  // whatever it looks like
  };

  bool spoil_stores(const std::vector<Observation>& causes) const;

  std::vector<Observation> reads_;
  std::vector<Observation> local_uses_;
  std::vector<Store> stores_;  // to global memory, after the first read
  std::unordered_map<const Allocation*, bool> is_all_garbage_;  // for those that were read
  bool has_poison_ = false;
  bool updates_unset_shared_ = false;
};

// A warning at the end of the program, unless it has been confirmed as an error by then.
void add_doubt(const Observation& doubt);
void drop_doubt(Site site);
void confirm(const std::vector<Observation>& confirmed);
void report_doubts(bool has_failed);

// A thread has read an unset local variable, and stored nothing afterwards. That may be just why
// the program fails, and is not mentioned if it succeeds.
void suspect_local(Site site);

// Of managed memory.
void host_reads_unwritten(const Allocation& allocation, const Access& access);

}  // namespace emu
