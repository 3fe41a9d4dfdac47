// The memcpy_async of libcu++ and of cooperative groups.
#pragma once

#include <cuda_runtime.h>

namespace emu {

// One thread's share of an asynchronous copy that `threads` make, in the widest pieces that fit.
inline void copy_share(void* to, const void* from, size_t bytes, size_t rank, size_t threads) {
  const size_t low_bits =
      reinterpret_cast<uintptr_t>(to) | reinterpret_cast<uintptr_t>(from) | bytes | 16;
  const size_t piece = low_bits & -low_bits;
  for (size_t done = rank * piece; done < bytes; done += threads * piece) {
    copy_async(static_cast<char*>(to) + done, static_cast<const char*>(from) + done, piece, piece);
  }
}

}  // namespace emu

namespace cuda {

template <size_t Alignment>
struct aligned_size_t {
  static constexpr size_t align = Alignment;

  explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  constexpr operator size_t() const { return value; }

  size_t value;
};

}  // namespace cuda
