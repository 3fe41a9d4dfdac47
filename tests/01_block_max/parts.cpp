#include <numeric>

#include "harness/judge/checks.hpp"

using namespace course;

static const std::string heads_job = "heads";
static const std::string negate_job = "negate";

template <typename T>
static size_t reference_head(size_t offset, size_t count) {
  size_t head = 0;
  while (head < count && (offset + head) * sizeof(T) % 16 != 0) ++head;
  return head;
}

// Its size stays 0, so that a failure here is reported before any of the code that builds on it.
static Problem heads_of(size_t count, size_t offset) {
  Problem problem;
  problem.call.input("bytes", share(std::vector<unsigned char>(count)), {.offset = offset});
  problem.call.input("floats", share(std::vector<float>(count)), {.offset = offset % 4});
  problem.call.input("doubles", share(std::vector<double>(count)), {.offset = offset % 2});
  problem.call.value("count", count);
  problem.call.output<size_t>("heads", 3);
  problem.verify = [=](const Outputs& outputs) {
    const auto heads = outputs.array<size_t>("heads");
    expect_equal("head of floats", reference_head<float>(offset, count), heads[1]);
    expect_equal("head of doubles", reference_head<double>(offset, count), heads[2]);
    expect_equal("head of bytes", reference_head<unsigned char>(offset, count), heads[0]);
  };
  return problem;
}

// The values are 1, 2, 3 and so on, so that a wrong output shows where it came from.
static MakeProblem negation(Placement placement) {
  return [=](size_t count, Random&) {
    std::vector<float> values(count);
    std::iota(values.begin(), values.end(), 1.0f);
    std::vector<float> expected(count);
    std::ranges::transform(values, expected.begin(), std::negate{});

    Problem problem;
    problem.call.input("values", share(std::move(values)), placement);
    problem.call.value("count", count);
    problem.call.output<float>("negated", count, placement);
    problem.size = count;
    problem.verify = [expected](const Outputs& outputs) {
      expect_all_equal("negated", expected, outputs.array<float>("negated"));
    };
    return problem;
  };
}

TEST_CASE("the head at each distance from a boundary") {
  for (size_t offset = 0; offset < 16; ++offset) check(heads_job, heads_of(16, offset));
}

TEST_CASE("an array that ends before the first boundary") {
  for (const size_t count : {2, 1, 0}) {
    for (size_t offset = 0; offset < 4; ++offset) check(heads_job, heads_of(count, offset));
  }
}

TEST_CASE("every length of head and tail") {
  for (size_t offset = 0; offset < 4; ++offset) {
    check(negate_job, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 22}, negation({.offset = offset}));
  }
}

TEST_CASE("vectors for several blocks") {
  for (size_t offset = 0; offset < 4; ++offset) {
    check(negate_job, {511, 512, 515, 516, 1543}, negation({.offset = offset}));
  }
}

TEST_CASE("vectors for hundreds of blocks") {
  check_large(negate_job, {200'001}, negation({.offset = 2}));
}

TEST_CASE("the budget of the head and the tail") {
  check_budget(negate_job, "a head and a tail", 8194, negation({.offset = 1}));
}
