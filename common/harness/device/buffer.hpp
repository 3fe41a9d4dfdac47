#pragma once

#include "harness/device/device.hpp"

namespace course {

struct NoRoom {
  size_t bytes;
};

// An argument's array on the device, between guard zones.
class Buffer {
 public:
  Buffer(Device& device, Argument argument, bool bare);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  char* data() const { return memory_ + guard_; }
  const Argument& argument() const { return argument_; }

  void upload() const;

  // An array in host memory is read as the host would read it, without waiting for the device.
  void download(std::vector<char>& bytes) const;

  // What the step did to it that it should not have, or "".
  std::string damage(bool compare_contents) const;

 private:
  std::vector<char> read(const char* from, size_t bytes) const;
  bool is_unchanged() const;

  Device& device_;
  Argument argument_;
  size_t guard_;
  size_t skew_;
  std::vector<char> pageable_;
  char* memory_ = nullptr;
};

}  // namespace course
