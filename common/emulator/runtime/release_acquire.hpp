// Atomics and volatile accesses as messages between threads.
#pragma once

#include <emu/primitives.h>

#include <unordered_map>
#include <unordered_set>

#include "emulator/runtime/streams.hpp"
#include "emulator/runtime/thread.hpp"

namespace emu {

// What outlives a launch, since a flag can also tell another stream, or the host, that data is
// ready.
struct Messages {
  struct Carried {
    Knowledge knowledge = nothing_known;
    uint32_t sender = 0;  // a block
  };

  // Whether what the host or the launches in `past` have acquired covers an access.
  bool announced(const Stamp& earlier, const Past& past);
  void host_acquires(uintptr_t address);

  HappensBeforeGraph graph;
  uint32_t clock = 1;
  std::unordered_map<uintptr_t, Carried> carried;
  std::unordered_map<uint32_t, Knowledge>
      acquired_by_launch;  // from other launches, by first block
  Knowledge acquired_by_host = nothing_known;
  bool reach_the_host = false;
};

Messages& messages();

// CUB's blocks pass their totals on through relaxed flags, in ways that NVIDIA knows to work.
inline Order order_at(Site site, Order written) {
  return is_library_site(site) ? Order::acquire_release : written;
}

// One launch's part in them.
class ReleaseAcquire {
 public:
  // Passes on what the thread has released. A read-modify-write adds to what is there.
  void sent(Thread& thread, uintptr_t address, Order order, Scope scope, bool replaces);
  void received(Thread& thread, uintptr_t address, Order order, Scope scope);

  // A volatile result that is announced by a flag or ticket needs a fence in between, like any
  // other. True if `reader` got to the volatile word at `address` by such an announcement.
  bool announced_without_fence(const Block& reader, uintptr_t address) const;

  void acquire(Thread& thread, Scope scope);

 private:
  Messages& messages_ = messages();
  bool has_heard_other_launches_ = false;
  std::unordered_map<uintptr_t, uintptr_t> unfenced_;  // a volatile store, and the signal after it
  std::unordered_set<uintptr_t> unfenced_signals_;
};

}  // namespace emu
