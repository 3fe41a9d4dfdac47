// The sizes of the host's blocks, in a table that forgets some rather than slow malloc down.
#include <array>

#include "emulator/runtime/host_memory.hpp"

namespace emu {

static constexpr unsigned extent_bits = 10;
static constinit std::array<AddressRange, size_t{1} << extent_bits> extents{};

static AddressRange& extent_of(uintptr_t block) {
  return extents[block * 0x9e37'79b9'7f4a'7c15 >> (64 - extent_bits)];
}

void* with_extent(void* memory, size_t bytes) {
  const HostLock lock;
  // Large blocks are the likely ends of copies, so a small one does not push them out.
  AddressRange& entry = extent_of(address_of(memory));
  if (memory != nullptr && (bytes >= entry.size || entry.begin == address_of(memory)))
    entry = {address_of(memory), bytes};
  return memory;
}

void forget_host_memory(uintptr_t block) {
  host_function_synchronises();  // the host may get the same addresses again
  const HostLock lock;
  if (extent_of(block).begin == block) extent_of(block) = {};
}

size_t extent_from(uintptr_t address) {
  size_t longest = 0;  // a block that a compiled library has freed may still be listed
  for (const AddressRange& block : extents) {
    if (block.contains(address)) longest = std::max(longest, block.begin + block.size - address);
  }
  return longest == 0 ? SIZE_MAX : longest;
}

}  // namespace emu
