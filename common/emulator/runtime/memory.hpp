// Device memory. Every allocation and variable sits alone in a 4 GiB slot of a fixed range of
// addresses, so that an address says at once whose it is, even when an index is far out.
#pragma once

#include <emu/launch.h>

#include <array>
#include <memory>
#include <string>

#include "emulator/runtime/access.hpp"
#include "emulator/runtime/run_log.hpp"
#include "emulator/runtime/shadow.hpp"

namespace emu {

struct Block;

// The last copy or memset that filled an array from its start, and not to its end.
struct ShortCopy {
  const char* name = "";
  size_t bytes = 0;
  Site site = 0;
};

struct Allocation {
  Space space = Space::device;
  std::string name;
  VariableType type{};  // element_size is 0 where it is not known
  uintptr_t begin = 0;
  size_t size = 0;
  Site allocated_at = 0;
  Site freed_at = 0;
  bool freed = false;
  bool address_taken = false;      // the host asked for this variable's device address
  std::unique_ptr<Shadow> shadow;  // shared memory has one per block, and the fast mode none
  unsigned shared_index = 0;       // numbers the shared variables; 0 is the dynamic one
  Block* holder = nullptr;         // whose copy of a shared variable is in place

  bool is_block_scratch = false;
  bool from_device_heap = false;
  size_t declared_element_size = 0;  // by the pointer that cudaMalloc was given; 0 if not known
  ShortCopy short_copy;
  std::vector<Observation> garbage_causes;  // the unset values that its unwritten bytes come from

  bool contains(uintptr_t address, size_t bytes) const {
    return !freed && address - begin <= size && bytes <= size - (address - begin);
  }
  bool host_accessible() const { return space == Space::managed || space == Space::pinned; }
  // Cells follow the words of the address space, also where an array starts inside one.
  size_t shadow_offset(uintptr_t address) const { return address - (begin & ~uintptr_t{3}); }
};

// Between where Linux maps libraries under any stack limit, and where it maps the executable.
constexpr uintptr_t arena_begin = 0x3000'0000'0000;
constexpr unsigned slot_bits = 32;
constexpr size_t slot_count = 8192;

constexpr size_t max_dynamic_shared_bytes = size_t{227} * 1024;

inline constinit std::array<Allocation*, slot_count> slots{};

inline bool in_arena(uintptr_t address) { return address - arena_begin < slot_count << slot_bits; }

// The allocation, live or freed, in whose slot an address lies. Null if there is none.
inline Allocation* allocation_at(uintptr_t address) {
  return in_arena(address) ? slots[(address - arena_begin) >> slot_bits] : nullptr;
}

// For a stray address in the arena: the array that it most likely strayed from.
const Allocation* nearest_allocation(uintptr_t address);

// Poisoned, unwritten memory. Null if there is no room.
Allocation* allocate(Space space, size_t bytes, Site site, size_t skew = 0);
void release(Allocation& allocation, Site site);
size_t allocated_bytes();
bool is_poison(uintptr_t address, size_t size);

// The memory that all `extern __shared__` arrays stand for.
Allocation& dynamic_shared_memory();

// The `extern __shared__` declarations that have run, each with the kernel that came to it first.
struct DynamicView {
  std::string name;
  const char* kernel;  // null outside functions
  Site site;
};
std::vector<DynamicView>& dynamic_views();

// What malloc and new take from in a kernel.
struct DeviceHeap {
  size_t limit = size_t{8} << 20;
  size_t in_use = 0;
  bool was_used = false;  // its size is fixed from then on
  bool has_run_out = false;
};
DeviceHeap& device_heap();

// Whether some shared or device variable has a dimension of this length.
bool is_variable_extent(size_t extent);

// Such as "tile[3][7]", and "tile has 256 elements".
std::string describe_element(const Allocation& allocation, uintptr_t address, size_t access_size);
std::string describe_bounds(const Allocation& allocation, size_t access_size);

}  // namespace emu
