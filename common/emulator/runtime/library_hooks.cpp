// The compiler driver renames the program's calls of these C and C++ library functions to
// `__emu_NAME`, since the library's own accesses are not hooked, or mean something else in a
// kernel.
#include <cxxabi.h>
#include <printf.h>
#include <pthread.h>
#include <semaphore.h>

#undef NDEBUG  // for the declaration of __assert_fail
#include <cassert>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/hooks.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/host_memory.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/probe.hpp"

namespace emu {
namespace {

// The thread that is initialising a static variable. That happens once for the whole program, so
// it is done as the host.
constinit thread_local Thread* initialising = nullptr;

void* allocate_on_device(size_t bytes, const void* caller) {
  const bool takes_from_heap = !current_launch->configuration.stands_for_library;
  DeviceHeap& heap = device_heap();
  heap.was_used = heap.was_used || takes_from_heap;
  if (takes_from_heap && bytes > heap.limit - heap.in_use) {
    heap.has_run_out = true;
    return nullptr;
  }
  Allocation* memory = allocate(Space::device, bytes, running->calls.user_site(address_of(caller)));
  if (memory == nullptr) return nullptr;
  memory->from_device_heap = takes_from_heap;
  if (memory->from_device_heap) heap.in_use += bytes;
  return reinterpret_cast<void*>(memory->begin);
}

// Unlike the C library, a GPU skips a signalling NaN too, and takes -0 to be less than +0.
template <typename Real>
Real extreme(Real left, Real right, bool larger) {
  if (std::isnan(left) || std::isnan(right)) return std::isnan(left) ? right : left;
  const bool left_is_less = left == right ? std::signbit(left) : left < right;
  return left_is_less == larger ? right : left;
}

// False if the memory is the host's to free.
bool free_on_device(void* memory, const void* caller) {
  Allocation* allocation = allocation_at(address_of(memory));
  if (allocation == nullptr) return false;
  const HostLock lock;
  CallStack& calls = running != nullptr ? running->calls : host_calls;
  const Site site = calls.user_site(address_of(caller));
  if (running == nullptr) {
    end_program({"device-pointer",
                 Severity::error,
                 allocation->name,
                 {"the host passes it to free or delete here",
                  "Memory from CUDA goes back through cudaFree or cudaFreeHost."},
                 {site}});
  }
  current_launch->races.settle_equal_stores();
  if (allocation->freed) check_range(memory, 1, AccessKind::write, caller);
  release(*allocation, site);
  return true;
}

void* checked_move(void* to, const void* from, size_t size, const void* caller) {
  check_range(from, size, AccessKind::read, caller);
  check_range(to, size, AccessKind::write, caller);
  return std::memmove(to, from, size);
}

}  // namespace

extern "C" {

void* __emu_memmove(void* to, const void* from, size_t size) {
  return checked_move(to, from, size, __builtin_return_address(0));
}
[[gnu::alias("__emu_memmove")]] void* __emu_memcpy(void*, const void*, size_t);
[[gnu::alias("__emu_memmove")]] void* __tsan_memmove(void*, const void*, size_t);

// clang copies structs with this and checks no alignment. A copy of a vector's size, in a function
// that names that vector type, is taken to be one.
void* __tsan_memcpy(void* to, const void* from, size_t size) {
  const void* caller = __builtin_return_address(0);
  if (running != nullptr && size != 0 && size == running->calls.top().vector_size) {
    for (const uintptr_t end : {address_of(from), address_of(to)}) {
      if (!in_arena(end) || end % size == 0) continue;
      report_misaligned(*running, end, size, running->calls.user_site(address_of(caller)));
    }
  }
  return checked_move(to, from, size, caller);
}

void* __emu_memset(void* to, int value, size_t size) {
  check_range(to, size, AccessKind::write, __builtin_return_address(0));
  return std::memset(to, value, size);
}
[[gnu::alias("__emu_memset")]] void* __tsan_memset(void*, int, size_t);

int __emu_memcmp(const void* left, const void* right, size_t size) {
  check_range(left, size, AccessKind::read, __builtin_return_address(0));
  check_range(right, size, AccessKind::read, __builtin_return_address(0));
  return std::memcmp(left, right, size);
}

void* __emu_malloc(size_t bytes) {
  if (running == nullptr) return with_extent(std::malloc(bytes), bytes);
  return allocate_on_device(bytes, __builtin_return_address(0));
}

float __emu_fminf(float left, float right) { return extreme(left, right, false); }
float __emu_fmaxf(float left, float right) { return extreme(left, right, true); }
double __emu_fmin(double left, double right) { return extreme(left, right, false); }
double __emu_fmax(double left, double right) { return extreme(left, right, true); }

void* __emu_calloc(size_t count, size_t size) {
  return with_extent(std::calloc(count, size), count * size);
}

void* __emu_realloc(void* memory, size_t bytes) {
  forget_host_memory(address_of(memory));
  return with_extent(std::realloc(memory, bytes), bytes);
}

int __emu_mutex_lock(pthread_mutex_t* mutex) {
  host_function_synchronises();
  return pthread_mutex_lock(mutex);
}

int __emu_sem_post(sem_t* semaphore) {
  host_function_synchronises();
  return sem_post(semaphore);
}

void* __emu_new(size_t bytes) {
  if (running == nullptr) return with_extent(::operator new(bytes), bytes);
  return allocate_on_device(bytes, __builtin_return_address(0));
}
[[gnu::alias("__emu_new")]] void* __emu_new_array(size_t);

void* __emu_new_aligned(size_t bytes, std::align_val_t alignment) {
  if (running == nullptr) return ::operator new(bytes, alignment);
  return allocate_on_device(bytes, __builtin_return_address(0));
}

// Every operator delete ends in free, whatever further arguments it has.
void __emu_free(void* memory) {
  if (free_on_device(memory, __builtin_return_address(0))) return;
  forget_host_memory(address_of(memory));
  std::free(memory);
}
[[gnu::alias("__emu_free")]] void __emu_delete(void*);
[[gnu::alias("__emu_free")]] void __emu_delete_sized(void*);
[[gnu::alias("__emu_free")]] void __emu_delete_array(void*);
[[gnu::alias("__emu_free")]] void __emu_delete_array_sized(void*);
[[gnu::alias("__emu_free")]] void __emu_delete_aligned(void*);
[[gnu::alias("__emu_free")]] void __emu_delete_sized_aligned(void*);

int __emu_printf(const char* format, ...) {
  end_any_probe();
  va_list arguments;
  va_start(arguments, format);
  char* line = nullptr;
  const int length =
      running == nullptr ? std::vprintf(format, arguments) : vasprintf(&line, format, arguments);
  va_end(arguments);
  // A GPU's buffer holds about as much; an endless loop must not fill the memory.
  constexpr size_t buffer_size = size_t{8} << 20;
  if (running != nullptr && length >= 0) {
    if (device_output().size() < buffer_size) device_output().append(line, length);
    last_printer = {current_launch->operation.first_block, current_launch->site};
    std::free(line);
  }
  // In a kernel, printf returns the number of its arguments.
  return running == nullptr ? length : static_cast<int>(parse_printf_format(format, 0, nullptr));
}

void __emu_assert_fail(const char* condition, const char* file, unsigned line,
                       const char* function) {
  end_any_probe();
  if (running == nullptr) __assert_fail(condition, file, line, function);
  const uint3 block = running->block->position;
  const uint3 thread = running->position;
  std::fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
               file, line, function, block.x, block.y, block.z, thread.x, thread.y, thread.z,
               condition);
  abandon_launch(Failure::assertion);
}

int __emu_guard_acquire(__cxxabiv1::__guard* guard) {
  const int first = __cxxabiv1::__cxa_guard_acquire(guard);
  if (running != nullptr) running->log.excuse_last_branch();
  if (first != 0 && running != nullptr) initialising = std::exchange(running, nullptr);
  return first;
}

void __emu_guard_release(__cxxabiv1::__guard* guard) {
  __cxxabiv1::__cxa_guard_release(guard);
  if (initialising != nullptr) running = std::exchange(initialising, nullptr);
}

}  // extern "C"
}  // namespace emu
