// The calls that the rewriter plants in a program, to tell the emulator what no hook can see.
#pragma once

#include <cstddef>
#include <cstdio>
#include <type_traits>

#include "mode.h"

namespace emu {

// The first statement of every kernel; the numbers are those of __launch_bounds__. False if the
// host has called the kernel only to learn them.
EMU_BY_MODE bool enter_kernel(const char* name, unsigned most_threads = 1024,
                              unsigned least_blocks = 0, unsigned most_blocks_in_cluster = 0);

// The second statement of a kernel that has a __restrict__ parameter. For each of its `count`
// pointers there follow the name, whether it is restricted, and its value.
void pointer_parameters(int count, ...) noexcept;

// Stands in `return;`, which tells a thread that leaves on purpose from one that skips a barrier.
void return_early();

// The first statement of a function that names a vector type. nvcc turns the accesses to one
// vector's members into one, and the counts should too.
void uses_vectors(unsigned vector_size);

// Stands for __activemask in a program that never works out which lanes it has got.
unsigned lanes_taken_for_granted();

// Follows the declaration of a local variable that has no initialiser.
void leave_unset(const volatile void* variable, size_t bytes) noexcept;

// Narrower numbers have no value to spare as a mark.
template <class T>
constexpr size_t unset_bytes =
    std::is_trivially_default_constructible_v<T> && (alignof(T) >= 4 || std::is_same_v<T, bool>)
        ? sizeof(T)
        : 0;

void describe_next_allocation(const char* name, size_t element_size);

// Wraps the first argument of cudaMalloc and its kin, so that findings can name the array. `Typed`
// is that argument's type before any cast.
template <class Typed, class Pointer>
Pointer named(const char* name, Pointer pointer) {
  using Element = std::remove_pointer_t<std::remove_pointer_t<Typed>>;
  if constexpr (requires(std::enable_if_t<!std::is_void_v<Element>, Element>* element) {
                  sizeof *element;
                }) {
    describe_next_allocation(name, sizeof(Element));
  } else {
    describe_next_allocation(name, 0);
  }
  return pointer;
}

enum class SizeSpelling : unsigned char { without_sizeof, with_sizeof, sizeof_pointer };

// Wraps the size of a copy or a memset. The extents are what the compiler knows of the two ends.
size_t sized(SizeSpelling spelling, size_t to_extent, size_t from_extent, size_t bytes) noexcept;

// A letter for each of printf's arguments: see api/formats.cpp.
template <class T>
constexpr char argument_kind = std::is_floating_point_v<T>                    ? 'f'
                               : std::is_pointer_v<T>                         ? 'p'
                               : !std::is_integral_v<T> && !std::is_enum_v<T> ? '?'
                               : sizeof(T) > sizeof(int)                      ? 'l'
                                                                              : 'i';

void check_format(const char* format, const char* kinds);

// Stands for printf in device code.
template <class... Arguments>
int checked_printf(const char* format, Arguments... arguments) {
  const char kinds[] = {argument_kind<Arguments>..., 0};
  check_format(format, kinds);
  return printf(format, arguments...);
}

}  // namespace emu
