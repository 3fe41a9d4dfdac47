// Atomics and volatile accesses as messages between threads.
#pragma once

#include <emu/primitives.h>

#include <unordered_map>
#include <unordered_set>

#include "emulator/runtime/thread.hpp"

namespace emu {

class ReleaseAcquire {
 public:
  // Passes on what the thread has released. A read-modify-write adds to what is there.
  void sent(Thread& thread, uintptr_t address, Order order, Scope scope, bool replaces);
  void received(Thread& thread, uintptr_t address, Order order);

  // A volatile result that is announced by a flag or ticket needs a fence in between, like any
  // other. True if `reader` got to the volatile word at `address` by such an announcement.
  bool announced_without_fence(const Block& reader, uintptr_t address) const;

 private:
  std::unordered_map<uintptr_t, Knowledge> carried_;
  std::unordered_map<uintptr_t, uintptr_t> unfenced_;  // a volatile store, and the signal after it
  std::unordered_set<uintptr_t> unfenced_signals_;
};

}  // namespace emu
