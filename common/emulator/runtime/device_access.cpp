#include "emulator/runtime/device_access.hpp"

#include "base/text.hpp"
#include "emulator/runtime/block_pool.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/observer.hpp"
#include "emulator/runtime/scheduler.hpp"

namespace emu {
namespace {

const char* verb(const Access& access) { return writes(access.kind) ? " writes" : " reads"; }

EventKind event_kind(Space space, AccessKind kind) {
  if (space == Space::constant) return EventKind::constant_load;
  const bool shared = space == Space::shared;
  if (kind == AccessKind::atomic_write) {
    return shared ? EventKind::shared_atomic : EventKind::global_atomic;
  }
  if (writes(kind)) return shared ? EventKind::shared_store : EventKind::global_store;
  return shared ? EventKind::shared_load : EventKind::global_load;
}

// The checks that few launches need.
[[gnu::noinline]] void watch(Thread& thread, Allocation& allocation, Shadow& shadow,
                             const Access& access) {
  current_launch->unset.watch(thread, allocation, access);
  current_launch->aliasing.watch(thread, allocation, shadow, access);
}

[[noreturn, gnu::noinline]] void report_stray(const Thread& thread, const Access& access) {
  abandon_launch(Failure::illegal_address,
                 describe_stray_access(access, current_launch->describe(thread)));
}

bool is_argument(uintptr_t address) {
  const BoundKernel& kernel = current_launch->kernel;
  const std::span words(static_cast<const uintptr_t*>(kernel.closure),
                        kernel.closure_size / sizeof(uintptr_t));
  return std::ranges::find(words, address) != words.end();
}

bool is_built_in_variable(uintptr_t address) {
  return std::ranges::any_of(
      std::array{&thread_index, &block_index, &block_shape, &grid_shape},
      [&](const uint3* variable) { return address - address_of(variable) < sizeof(uint3); });
}

// The rewriter turns shared and device variables into references, which lie in the executable.
bool reads_variable_reference(const Access& access) {
  if (access.size != sizeof(uintptr_t)) return false;
  uintptr_t target = 0;
  std::memcpy(&target, reinterpret_cast<const void*>(access.address), sizeof target);
  const Allocation* variable = allocation_at(target);
  if (variable == nullptr || variable->begin != target || variable->allocated_at != 0) return false;
  last_variable_reference = access.address;
  if (variable == &dynamic_shared_memory()) last_dynamic_view = access.address;
  return true;
}

[[noreturn, gnu::noinline]] void report_foreign(const Thread& thread, const Access& access) {
  const Launch& launch = *current_launch;
  const std::string who = launch.describe(thread) + verb(access);
  constexpr uintptr_t null_region = uintptr_t{1} << 20;
  if (device_heap().has_run_out && access.address < device_memory_bytes) {
    abandon_launch(
        Failure::illegal_address,
        {"out-of-bounds",
         Severity::error,
         "",
         {who + " through a null pointer here",
          fmt::format("malloc or new has returned null, since the device heap of {} bytes is full",
                      device_heap().limit),
          "Check the result, free what is done with, or raise cudaLimitMallocHeapSize."},
         {access.site}});
  }
  if (access.address < null_region) {
    abandon_launch(Failure::illegal_address,
                   {"out-of-bounds",
                    Severity::error,
                    "",
                    {who + " through a null pointer here",
                     "Allocate the array with cudaMalloc before the launch, and check the result."},
                    {access.site}});
  }
  if (!is_mapped(access.address)) report_stray(thread, access);
  abandon_launch(
      Failure::illegal_address,
      {"host-pointer",
       Severity::error,
       "",
       {who + " memory here that is the host's, or another thread's local variable",
        "the kernel was launched at {1}",
        is_library_site(access.site)
            ? "A call on the device takes only device memory, for its output too. Copy "
              "with thrust::copy or cudaMemcpy."
            : "Pass a pointer from cudaMalloc, and copy the data there with cudaMemcpy."},
       {access.site, launch.site}});
}

}  // namespace

[[gnu::flatten]] void device_access(Thread& thread, const Access& access) {
  Launch& launch = *current_launch;
  Allocation* allocation = allocation_at(access.address);
  if (allocation == nullptr || !allocation->contains(access.address, access.size)) {
    report_stray(thread, access);
  }
  // Unless this is a destructor that the `return;` runs, the thread has left only a helper
  // function.
  if (thread.returned_early) [[unlikely]] {
    thread.returned_early =
        thread.calls.is_below(thread.returned_at_depth, thread.returned_on_path);
  }
  if (writes(access.kind)) launch.races.settle_equal_stores();

  Shadow& shadow = allocation->space == Space::shared
                       ? shared_copy(*thread.block, *allocation).shadow
                       : *allocation->shadow;
  const size_t offset = allocation->shadow_offset(access.address);
  const bool uses_value = !writes(access.kind) || (is_atomic(access.kind) && !access.overwrites);
  const bool is_unwritten = !shadow.any_written(offset, access.size);
  if (uses_value && is_unwritten) launch.unset.read(thread, *allocation, access);
  if (launch.is_watched) watch(thread, *allocation, shadow, access);
  if (writes(access.kind)) shadow.set_written(offset, access.size, true);

  launch.races.check(thread, *allocation, shadow, access);
  if (observer != nullptr) observer->access(thread, *allocation, access);
  if (access.kind == AccessKind::read) {
    thread.last_plain_read = access.address;
    thread.last_plain_read_at = access.site;
  }
  if (launch.settings.count) {
    const unsigned steps = thread.log.add_access(thread.calls.depth(), access,
                                                 event_kind(allocation->space, access.kind),
                                                 thread.calls.top().vector_size);
    uint64_t& carried = shadow.span(offset);
    if (is_unwritten) carried = 0;  // that of the last block to use this shared memory
    extend_span(thread, access, steps, carried, launch.first_span);
  }
}

void foreign_access(Thread& thread, const Access& access) {
  if (!writes(access.kind)) {
    if (current_launch->holds_arguments(access.address)) return;
    if (in_image(access.address) &&
        (reads_variable_reference(access) || is_built_in_variable(access.address) ||
         (is_read_only(access.address) && !is_argument(access.address)))) {
      return;
    }
  }
  if (!is_registered_host_memory(access.address, access.size)) report_foreign(thread, access);
}

void polled(Thread& thread, const Access& access) {
  const bool again = thread.polled_address == access.address && thread.polled_at == access.site;
  thread.polled_address = access.address;
  thread.polled_at = access.site;
  if (!again) return;
  if (allocation_at(access.address)->host_accessible()) current_launch->polls_host_memory = true;
  if (current_launch->settings.count) --thread.span;  // however long, a wait is one step
  current_launch->races.mark_polling(access.site);
  stall(thread);
}

void report_misaligned(Thread& thread, uintptr_t address, size_t alignment, Site site) {
  const Allocation* allocation = allocation_at(address);
  // Without a declared type, the elements are taken to be as wide as the address is aligned.
  const size_t element_size = size_t{1} << std::countr_zero(address);
  abandon_launch(
      Failure::misaligned_address,
      {"misaligned",
       Severity::error,
       allocation != nullptr ? describe_element(*allocation, address, element_size) : "",
       {fmt::format(
            "{} needs an address that is a multiple of {} here, and this one is {} past one",
            current_launch->describe(thread), alignment, address % alignment),
        "Take the first elements one by one until the address is aligned, or pad rows."},
       {site}});
}

Observation describe_stray_access(const Access& access, const std::string& who) {
  const Allocation* allocation = nearest_allocation(access.address);
  if (allocation == nullptr) {
    return {"out-of-bounds",
            Severity::error,
            "",
            {fmt::format("{}{} address 0x{:x} here, far from every array", who, verb(access),
                         access.address),
             "Check the pointer, and whether the index can be negative or was never set."},
            {access.site}};
  }
  Observation finding{"out-of-bounds",
                      Severity::error,
                      describe_element(*allocation, access.address, access.size),
                      {},
                      {access.site}};
  if (allocation->freed) {
    finding.kind = "use-after-free";
    finding.see_also = allocation->freed_at;
    finding.details = {fmt::format("{}{} it here", who, verb(access)), "it was freed at {see}",
                       "Free memory only after its last use."};
    return finding;
  }
  const bool dynamic = allocation == &dynamic_shared_memory();
  finding.details = {
      fmt::format("{}{} {}{} here", who, verb(access), access.size,
                  access.size == 1 ? " byte" : " bytes"),
      describe_bounds(*allocation, access.size),
      dynamic ? "The third launch parameter gives dynamic shared memory its size, in bytes."
              : "Compare the index with the length first, and check the size of the array."};
  return finding;
}

}  // namespace emu
