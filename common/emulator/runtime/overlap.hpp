// How much copying the order of streams, events and host waits lets run at the same time as
// kernels.
#pragma once

#include <algorithm>
#include <vector>

#include "emulator/runtime/streams.hpp"

namespace emu {

// A copy to the device that could overlap, or a kernel, with the bytes that it reads.
struct Traffic {
  unsigned stream;
  StreamClock clock;  // includes the operation itself, and all that it has to wait for
  uint64_t bytes;

  bool comes_after(const Traffic& other) const {
    return clock[other.stream] >= other.clock[other.stream];
  }
};

// Pairs the copies with kernels that neither wait for them nor are waited for. A kernel covers only
// as many bytes as it reads itself, so an idle one hides nothing. Both lists are in the host's
// order.
inline uint64_t overlapped_bytes(const std::vector<Traffic>& copies, std::vector<Traffic> kernels) {
  uint64_t overlapped = 0;
  auto first_open = kernels.begin();
  for (const Traffic& copy : copies) {
    uint64_t left = copy.bytes;
    while (first_open != kernels.end() && first_open->bytes == 0) ++first_open;
    for (auto kernel = first_open; kernel != kernels.end() && left != 0; ++kernel) {
      if (copy.comes_after(*kernel) || kernel->comes_after(copy)) continue;
      const uint64_t covered = std::min(left, kernel->bytes);
      kernel->bytes -= covered;
      left -= covered;
    }
    overlapped += copy.bytes - left;
  }
  return overlapped;
}

}  // namespace emu
