#include "harness/half.hpp"

#include <doctest/doctest.h>

#include "harness/problem.hpp"

namespace course {

static uint16_t bits_of_nearest(double value) { return std::bit_cast<uint16_t>(Half(value)); }
static double value_of_bits(unsigned bits) { return std::bit_cast<Half>(uint16_t(bits)); }

TEST_CASE("halves have the bits of IEEE 754") {
  CHECK(bits_of_nearest(1) == 0x3c00);
  CHECK(bits_of_nearest(-2) == 0xc000);
  CHECK(bits_of_nearest(-0.0) == 0x8000);
  CHECK(bits_of_nearest(0x1p-24) == 0x0001);
  CHECK(bits_of_nearest(65519) == 0x7bff);
  CHECK(bits_of_nearest(65520) == 0x7c00);
  CHECK(bits_of_nearest(-1e300) == 0xfc00);
  CHECK(value_of_bits(0x7bff) == Half::largest);
  CHECK(value_of_bits(0xfc00) == -HUGE_VAL);
  CHECK(std::isnan(Half(NAN)));
}

TEST_CASE("a number becomes the nearest half, and a tie the even one") {
  for (unsigned bits = 0; bits < 0x7bff; ++bits) {
    const double middle = (value_of_bits(bits) + value_of_bits(bits + 1)) / 2;
    REQUIRE(bits_of_nearest(value_of_bits(bits)) == bits);
    REQUIRE(bits_of_nearest(std::nextafter(middle, 0)) == bits);
    REQUIRE(bits_of_nearest(middle) == bits + bits % 2);
    REQUIRE(bits_of_nearest(std::nextafter(middle, HUGE_VAL)) == bits + 1);
  }
}

TEST_CASE("halves are shown and compared as numbers") {
  Call call;
  call.input("a", share(to_halves<float>({1.5f, -2})));
  CHECK(call.arguments.front().bytes == 4);
  CHECK(call.describe() == "  a = 1.5 -2\n");
  CHECK_NOTHROW(expect_near("x", 2049.0, Half(2049), 1));
  CHECK_THROWS_AS(expect_near("x", 2049.0, Half(2049), 0.5), Mismatch);
}

}  // namespace course
