#include "emulator/runtime/memory.hpp"

#include <emu/arrivals.h>
#include <sys/mman.h>

#include <cstring>
#include <set>

#include "base/text.hpp"
#include "emulator/control.hpp"
#include "emulator/fast/fast_launch.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {
namespace {

// An allocation starts a quarter into its slot, which leaves room for negative indices.
constexpr uintptr_t slot_margin = uintptr_t{1} << 30;
// An unsigned index that wraps lands a few slots up, so slots are first used far apart.
constexpr size_t slot_stride = 17;

size_t next_slot = slot_stride;
size_t bytes_in_use = 0;

uintptr_t mapping_of(uintptr_t address) {
  return (address >> slot_bits << slot_bits) + slot_margin;
}

// Fresh pages cost a fault each, and each of a check's small cases frees a mebibyte of scratch
// memory only to ask for it again. So those pages wait in the first slot's margin meanwhile.
constexpr size_t spare_bytes = size_t{1} << 20;
constexpr uintptr_t spare_place = arena_begin;
bool has_spare_pages = false;

// A larger mapping gets huge pages, which are cheaper still.
bool suits_spare_pages(size_t bytes) { return bytes >= spare_bytes && bytes < 2 * spare_bytes; }

bool move_spare_pages(uintptr_t from, uintptr_t to) {
  return mremap(reinterpret_cast<void*>(from), spare_bytes, spare_bytes,
                MREMAP_MAYMOVE | MREMAP_FIXED, reinterpret_cast<void*>(to)) != MAP_FAILED;
}

std::set<size_t>& variable_extents() {
  static std::set<size_t> extents;
  return extents;
}

// By their shared_index.
std::vector<Allocation*>& shared_variables() {
  static auto& variables = *new std::vector<Allocation*>{&dynamic_shared_memory()};
  return variables;
}

std::string name_of(const Allocation& allocation) {
  return allocation.name.empty() ? "array" : allocation.name;
}

size_t element_size_of(const Allocation& allocation, size_t access_size) {
  return allocation.type.element_size != 0 ? allocation.type.element_size : access_size;
}

}  // namespace

const Allocation* nearest_allocation(uintptr_t address) {
  for (uintptr_t distance = 0; distance <= slot_stride / 2; ++distance) {
    if (const Allocation* below = allocation_at(address - (distance << slot_bits))) return below;
    if (const Allocation* above = allocation_at(address + (distance << slot_bits))) return above;
  }
  return nullptr;
}

Allocation* allocate(Space space, size_t bytes, Site site, size_t skew) {
  if (bytes > device_memory_bytes - bytes_in_use) return nullptr;
  // With no hooks, only the end of the mapping stops an overrun, so the array moves up to it.
  constexpr size_t page_size = 4096;
  constexpr size_t alignment = 256;
  if (options().fast) skew += (page_size - 1 - (skew + bytes) % page_size) / alignment * alignment;
  // Going round all slots keeps a freed allocation recognisable for as long as possible.
  for (size_t tried = 0; tried < slot_count; ++tried) {
    const size_t slot = std::exchange(next_slot, (next_slot + slot_stride) % slot_count);
    if (slots[slot] != nullptr && !slots[slot]->freed) continue;

    const uintptr_t mapping = mapping_of(arena_begin + (slot << slot_bits));
    void* wanted = reinterpret_cast<void*>(mapping);
    if (mmap(wanted, skew + bytes + 1, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != wanted) {
      return nullptr;
    }
    if (suits_spare_pages(bytes) && std::exchange(has_spare_pages, false))
      move_spare_pages(spare_place, mapping);
    madvise(wanted, skew + bytes, MADV_HUGEPAGE);  // all of it is about to be touched
    std::memset(wanted, poison_byte, skew + bytes);
    bytes_in_use += bytes;

    if (slots[slot] == nullptr) slots[slot] = new Allocation;
    Allocation& allocation = *slots[slot] = Allocation{};
    allocation.space = space;
    allocation.begin = mapping + skew;
    allocation.size = bytes;
    allocation.allocated_at = site;
    const bool is_unchecked = options().fast && (space == Space::device || space == Space::pinned);
    if (space != Space::shared && !is_unchecked)
      allocation.shadow = std::make_unique<Shadow>(bytes + 3);
    return &allocation;
  }
  refuse("more than 8192 allocations at a time");
}

void release(Allocation& allocation, Site site) {
  const uintptr_t mapping = mapping_of(allocation.begin);
  if (suits_spare_pages(allocation.size)) has_spare_pages = move_spare_pages(mapping, spare_place);
  munmap(reinterpret_cast<void*>(mapping), allocation.begin - mapping + allocation.size + 1);
  bytes_in_use -= allocation.size;
  if (allocation.from_device_heap) device_heap().in_use -= allocation.size;
  allocation.shadow.reset();
  allocation.freed = true;
  allocation.freed_at = site;
}

size_t allocated_bytes() { return bytes_in_use; }

bool is_poison(uintptr_t address, size_t size) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(address);
  return std::all_of(bytes, bytes + size, [](unsigned char byte) { return byte == poison_byte; });
}

Allocation& dynamic_shared_memory() {
  static Allocation& memory = *allocate(Space::shared, max_dynamic_shared_bytes, 0);
  return memory;
}

std::vector<DynamicView>& dynamic_views() {
  static auto& views = *new std::vector<DynamicView>;
  return views;
}

DeviceHeap& device_heap() {
  static DeviceHeap heap;
  return heap;
}

void* place_variable(Space space, const char* name, const VariableType& type,
                     const volatile void* initial) {
  variable_extents().insert(std::begin(type.extents), std::end(type.extents));

  const bool dynamic = space == Space::shared && type.size == 0;
  Allocation* variable = dynamic ? &dynamic_shared_memory() : allocate(space, type.size, 0);
  if (variable == nullptr) refuse("device variables that exceed its memory");
  if (dynamic) {
    dynamic_views().push_back({name,
                               current_launch != nullptr ? current_launch->operation.name : nullptr,
                               host_calls.user_site(address_of(__builtin_return_address(0)))});
    if (current_launch != nullptr) current_launch->aliasing.look_for_views();
  }
  // Differently declared views of dynamic shared memory leave it without one name and type.
  const bool second_view =
      !variable->name.empty() &&
      (variable->name != name || variable->type.element_size != type.element_size);
  variable->name = second_view ? "dynamic_shared" : name;
  variable->type = second_view ? VariableType{} : type;

  void* memory = reinterpret_cast<void*>(variable->begin);
  if (space != Space::shared) {
    std::memcpy(memory, const_cast<const void*>(initial), type.size);
    variable->shadow->set_written(0, type.size, true);
  } else if (!dynamic) {
    variable->shared_index = shared_variables().size();
    shared_variables().push_back(variable);
  }
  return memory;
}

unsigned shared_variable_number(const void* pointer) {
  const Allocation* variable = allocation_at(address_of(pointer));
  return variable != nullptr && variable->space == Space::shared ? variable->shared_index + 1 : 0;
}

uintptr_t shared_variable_start(unsigned number) {
  return number - 1 < shared_variables().size() ? shared_variables()[number - 1]->begin : 0;
}

BlockScratch& block_scratch() {
  static BlockScratch& scratch = shared_variable<BlockScratch>("the block's scratch memory");
  allocation_at(address_of(&scratch))->is_block_scratch = true;
  return scratch;
}

void* place_device_variable(Space space, const char* name, const VariableType& type,
                            const volatile void* initial) {
  return place_variable(space, name, type, initial);
}

void* allocate_array(const std::string& name, size_t element_size, size_t bytes, size_t skew,
                     bool pinned) {
  const HostLock lock;
  Allocation* array = allocate(pinned ? Space::pinned : Space::device, bytes, 0, skew);
  if (array == nullptr) return nullptr;
  array->name = name;
  array->type = {bytes, element_size, {bytes + 1}};
  return reinterpret_cast<void*>(array->begin);
}

bool is_variable_extent(size_t extent) { return variable_extents().contains(extent); }

std::string describe_element(const Allocation& allocation, uintptr_t address, size_t access_size) {
  const VariableType& type = allocation.type;
  const auto offset = static_cast<int64_t>(address - allocation.begin);
  const auto element_size = static_cast<int64_t>(element_size_of(allocation, access_size));
  int64_t index = (offset < 0 ? offset - element_size + 1 : offset) / element_size;
  if (index == 0 && type.size != 0 && type.extents[0] == 0) return name_of(allocation);

  std::string inner;
  for (const size_t extent : {type.extents[2], type.extents[1]}) {
    if (extent == 0) continue;
    inner = fmt::format("[{}]{}", index % static_cast<int64_t>(extent), inner);
    index /= static_cast<int64_t>(extent);
  }
  return fmt::format("{}[{}]{}", name_of(allocation), index, inner);
}

std::string describe_bounds(const Allocation& allocation, size_t access_size) {
  const size_t elements = allocation.size / element_size_of(allocation, access_size);
  return fmt::format("{} has {} ({})", name_of(allocation), sys::counted(elements, "element"),
                     sys::counted(allocation.size, "byte"));
}

}  // namespace emu
