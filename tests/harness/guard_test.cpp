// A GPU shows stray writes only through guard zones. Here host memory stands in for its own.
#include <doctest/doctest.h>

#include "harness/device/buffer.hpp"
#include "harness/host_device.hpp"

namespace course {

TEST_CASE("a write on either side of an array, or into an input, is seen") {
  HostDevice device;
  Call call;
  call.input("values", share(std::vector<int>{1, 2, 3}), {.offset = 1});
  const auto damage_after_write = [&](int byte) {
    const Buffer buffer(device, call.arguments.front(), false);
    CHECK(buffer.damage(true) == "");
    buffer.data()[byte] = 9;
    return buffer.damage(true);
  };
  CHECK(damage_after_write(-1) == "the step wrote before the start of values");
  CHECK(damage_after_write(12) == "the step wrote past the end of values");
  CHECK(damage_after_write(11).starts_with("the step changed its input values"));
}

TEST_CASE("a repeated input fills its whole array, but for the exceptions") {
  HostDevice device;
  Call call;
  call.repeated_input<char>("values", share(std::vector<char>{1, 2, 3}), 8, {{6, 9}});
  std::vector<char> bytes;
  Buffer(device, call.arguments.front(), false).download(bytes);
  CHECK(bytes == std::vector<char>{1, 2, 3, 1, 2, 3, 9, 2});
}

}  // namespace course
