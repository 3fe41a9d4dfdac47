// Lets a program watch its kernels. Without an observer, each of these calls is one untaken branch.
#pragma once

#include "emulator/runtime/races.hpp"

namespace emu {

class Observer {
 public:
  virtual ~Observer() = default;

  // Just before it happens, with the block's shared memory in place.
  virtual void access(const Thread& thread, const Allocation& allocation, const Access& access) = 0;

  // What an earlier access cost together with those of the other lanes. `thread` is the lowest.
  virtual void request(const Thread& thread, Site site, uintptr_t address, unsigned sectors,
                       unsigned bank_conflicts) = 0;

  // The thread has come through the warp operation to which it brought `offered`.
  virtual void met(const Thread& thread, uint64_t offered) = 0;

  virtual void barrier(const Block& block, Site site) = 0;
  virtual void block_paused() = 0;  // or ended: another block may take over the shared memory
  virtual void race(const Race& race, bool harmless) = 0;
  virtual void launch_ended() = 0;
};

inline constinit Observer* observer = nullptr;

}  // namespace emu
