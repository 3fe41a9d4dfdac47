// No step teaches this: it stands in for cudaMalloc, which step 0.2 calls itself.
#pragma once

#include <cstddef>

// Thrown when a step asks for more scratch memory than its chapter provides.
struct ScratchExhausted {
  size_t wanted;
  size_t left;
};

// Device memory that a step may use for intermediate results. cudaMalloc costs more than most of
// the kernels in this course, so the caller allocates once and the step takes what it needs.
// The memory holds garbage, or whatever the previous call left there.
class Scratch {
 public:
  Scratch(void* memory, size_t bytes) : next_(static_cast<char*>(memory)), left_(bytes) {}

  // An array of `count` elements, aligned like the result of cudaMalloc.
  template <typename T>
  T* take(size_t count) {
    if (count > left_ / sizeof(T)) throw ScratchExhausted{count * sizeof(T), left_};
    const size_t padded = (count * sizeof(T) + alignment - 1) / alignment * alignment;
    const size_t taken = padded < left_ ? padded : left_;
    T* array = reinterpret_cast<T*>(next_);
    next_ += taken;
    left_ -= taken;
    return array;
  }

 private:
  static constexpr size_t alignment = 256;
  char* next_;
  size_t left_;
};
