#include "harness/problem.hpp"

namespace course {

void throw_mismatch(const std::string& name, const std::string& expected, const std::string& actual,
                    double tolerance, std::span<const std::byte> actual_bytes) {
  const bool poison = std::ranges::all_of(
      actual_bytes, [](std::byte byte) { return byte == std::byte{emu::poison_byte}; });
  throw Mismatch{
      fmt::format("{}: expected {}, got {}{}{}", name, expected, actual,
                  tolerance == 0 ? " (no tolerance)" : fmt::format(" (tolerance {:g})", tolerance),
                  poison ? "\n  That is poison: nothing wrote this value. Did the kernel run, "
                           "is every size in bytes, "
                           "and did every thread that it depends on take part?"
                         : "")};
}

}  // namespace course
