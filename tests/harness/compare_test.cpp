#include <doctest/doctest.h>

#include "harness/problem.hpp"
#include "harness/random.hpp"

namespace course {

TEST_CASE("no tolerance lets a NaN or an infinity pass for a number") {
  for (const double odd : {double{NAN}, HUGE_VAL, -HUGE_VAL}) {
    CHECK_THROWS_AS(expect_near("x", 1.0, odd, HUGE_VAL), Mismatch);
    CHECK_THROWS_AS(expect_near("x", odd, 1.0, HUGE_VAL), Mismatch);
    CHECK_NOTHROW(expect_near("x", odd, odd, 0));
  }
  CHECK_THROWS_AS(expect_near("x", HUGE_VAL, -HUGE_VAL, HUGE_VAL), Mismatch);
  CHECK_THROWS_AS(expect_near("x", 1.0, 1.0, NAN), Mismatch);
}

TEST_CASE("the tolerance is the boundary") {
  CHECK_NOTHROW(expect_near("x", 1.0, 1.25f, 0.25));
  CHECK_THROWS_AS(expect_near("x", 1.0, 1.25f, 0.24), Mismatch);
}

TEST_CASE("a sum's tolerance covers the worst order of adding, and little more") {
  float sum = 1;
  for (int term = 0; term < 1000; ++term) sum += 0x1p-24f;  // each is rounded away
  const double exact = 1 + 1000 * 0x1p-24;
  CHECK(exact - sum <= sum_tolerance<float>(1000, exact));
  CHECK(exact - sum > sum_tolerance<float>(990, exact));
}

TEST_CASE("a mismatch in an array names its index") {
  const std::vector<int> actual = {1, 2, 4};
  std::string message;
  try {
    expect_all_equal<int>("sums", {1, 2, 3}, actual);
  } catch (const Mismatch& mismatch) {
    message = mismatch.message;
  }
  CHECK(message.starts_with("sums[2]: expected 3, got 4"));
}

TEST_CASE("a seed gives the same data on every machine") {
  CHECK(Random(0).bits() == 0xe220a8397b1dcdaf);  // SplitMix64's published first output
  CHECK(Random(1).branch("a").bits() != Random(1).branch("b").bits());
  CHECK(Random(1).branch("a").bits() != Random(2).branch("a").bits());
}

}  // namespace course
