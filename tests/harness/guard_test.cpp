// A GPU shows stray writes only through guard zones. Here host memory stands in for its own.
#include <doctest/doctest.h>

#include "harness/device/buffer.hpp"

namespace course {
namespace {

class HostDevice : public Device {
 public:
  Backend backend() const override { return Backend::gpu; }
  std::string name() const override { return "host memory"; }
  size_t free_bytes() const override { return SIZE_MAX; }
  char* allocate(const Argument&, size_t bytes, size_t skew) override {
    return new char[skew + bytes] + skew;
  }
  void release(char* memory, size_t skew, bool) override { delete[] (memory - skew); }
  void copy(void* to, const void* from, size_t bytes) override {
    std::copy_n(static_cast<const char*>(from), bytes, static_cast<char*>(to));
  }
  void poison(void* memory, size_t bytes) override { std::memset(memory, emu::poison_byte, bytes); }
  std::string wait() override { return ""; }
  size_t guard_bytes() const override { return 64; }
  double time(const std::function<void()>&) override { throw std::logic_error("not timed"); }
};

}  // namespace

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
