// Host memory in the role of a GPU.
#pragma once

#include "harness/device/device.hpp"

namespace course {

class HostDevice : public Device {
 public:
  Backend backend() const override { return Backend::gpu; }
  std::string name() const override { return "host memory"; }
  double compute_capability() const override { return capability; }
  size_t free_bytes() const override { return size_t{1} << 20; }
  char* allocate(const Argument&, size_t bytes, size_t skew) override {
    return new char[skew + bytes] + skew;
  }
  void release(char* memory, size_t skew, bool) override { delete[] (memory - skew); }
  void copy(void* to, const void* from, size_t bytes) override {
    std::copy_n(static_cast<const char*>(from), bytes, static_cast<char*>(to));
  }
  void poison(void* memory, size_t bytes) override { std::memset(memory, emu::poison_byte, bytes); }
  std::string wait() override { return ""; }
  size_t guard_bytes() const override { return 64; }

  double time(const std::function<void()>& work) override {
    microseconds = 1;
    work();
    return microseconds;
  }

  double capability = 8.0;
  static inline double microseconds = 0;  // what the work says that it takes
};

}  // namespace course
