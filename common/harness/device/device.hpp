// The little that the harness needs from a GPU or from the emulator.
#pragma once

#include <functional>
#include <string>

#include "harness/call.hpp"
#include "harness/entry.hpp"

namespace course {

class Device {
 public:
  virtual ~Device() = default;

  virtual Backend backend() const = 0;
  virtual std::string name() const = 0;
  virtual std::string toolkit() const { return ""; }  // what a GPU's code was built with
  virtual double compute_capability() const = 0;
  virtual size_t free_bytes() const = 0;

  // Null if there is no room. `skew` is in bytes past an aligned address.
  virtual char* allocate(const Argument& argument, size_t bytes, size_t skew) = 0;
  virtual void release(char* memory, size_t skew, bool pinned) = 0;
  virtual void copy(void* to, const void* from, size_t bytes) = 0;
  virtual void read_pinned(void* to, const void* from, size_t bytes) {
    std::memcpy(to, from, bytes);
  }
  virtual void poison(void* memory, size_t bytes) = 0;

  // Waits for the device. The CUDA error that is outstanding, or "".
  virtual std::string wait() = 0;

  // The emulator knows every array's bounds and what has been written. A GPU and the fast mode need
  // guard zones around arrays, and poison in them, for a stray access to show.
  virtual size_t guard_bytes() const = 0;

  virtual void prepare(const Call& /*call*/) {}  // before its arrays are allocated
  virtual void begin_call() {}
  virtual emu::Report end_call(const Call& /*call*/) { return {}; }

  // Microseconds between device events around `work`, with a cold cache. Only a GPU has a time.
  virtual double time(const std::function<void()>& work) = 0;
};

Device& emulator_device();

// Null if no GPU is usable, with the reason in `why_not`.
Device* gpu_device(std::string& why_not);

}  // namespace course
