#include "emulator/runtime/memory.hpp"

#include <doctest/doctest.h>
#include <sys/mman.h>

#include <cstring>

namespace emu::test {

TEST_CASE("an array that gets the pages of a freed one is poisoned, and the freed one is gone") {
  constexpr size_t mebibyte = size_t{1} << 20;
  for (const size_t bytes :
       {mebibyte, mebibyte + 12'345, 2 * mebibyte - 1, size_t{100}, mebibyte}) {
    CAPTURE(bytes);
    Allocation* array = allocate(Space::device, bytes, 0);
    REQUIRE(array != nullptr);
    CHECK(is_poison(array->begin, bytes));
    void* memory = reinterpret_cast<void*>(array->begin);
    std::memset(memory, 1, bytes);
    CHECK(msync(memory, 1, MS_ASYNC) == 0);  // which fails only where nothing is mapped
    release(*array, 0);
    CHECK(msync(memory, 1, MS_ASYNC) != 0);
  }
}

}  // namespace emu::test
