#include "harness/judge/checks.hpp"

#include "problems.hpp"
#include "reference.hpp"

using namespace course;

// Negative, so that a 0 that comes from padding or from unset memory wins and is seen.
static std::vector<float> with_peak_at(size_t index, size_t count, Random& random) {
  std::vector<float> values = random.values(count, -1000.0f, -2.0f);
  if (index < count) values[index] = -1;
  return values;
}

static Problem peak_anywhere(size_t count, Random& random) {
  return maximum_of(with_peak_at(random.below(count), count, random));
}

static Problem peak_last(size_t count, Random& random) {
  return maximum_of(with_peak_at(count - 1, count, random));
}

TEST_CASE("the worked example") {
  CHECK(block_maxima(example_values, 4) == std::vector<float>{10, 8, 8, 6, 5});
  CHECK(block_maxima(block_maxima(example_values, 4), 4) == std::vector<float>{10, 5});
  CHECK(reference_max(example_values) == 10);
  check(maximum_job, maximum_of(example_values));
}

TEST_CASE("all negative, with the maximum last") {
  check(maximum_job, boundary_sizes(8192), peak_last);
}

TEST_CASE("the maximum first") {
  check(maximum_job, boundary_sizes(1024),
        [](size_t count, Random& random) { return maximum_of(with_peak_at(0, count, random)); });
}

TEST_CASE("the maximum anywhere") { check(maximum_job, boundary_sizes(4096), peak_anywhere); }

// A tree that drops one branch, or a vector load that drops one member, loses only a few places.
TEST_CASE("the maximum in each part of a block") {
  for (size_t index = 0; index < 1024; index += index < 8 ? 1 : 21) {
    check(maximum_job, {1024}, [=](size_t count, Random& random) {
      return maximum_of(with_peak_at(index, count, random));
    });
  }
}

TEST_CASE("ties, infinities and NaNs") {
  const std::vector<std::vector<float>> palettes = {
      {-3, 7.5f}, {-INFINITY}, {-INFINITY, -3e38f}, {1, INFINITY}, {NAN}, {NAN, NAN, NAN, -2, -5}};
  for (const std::vector<float>& palette : palettes) {
    check(maximum_job, few_sizes(), [&](size_t count, Random& random) {
      std::vector<float> values(count);
      for (float& value : values) value = palette[random.below(palette.size())];
      return maximum_of(values);
    });
  }
}

TEST_CASE("one number among NaNs") {
  check(maximum_job, few_sizes(), [](size_t count, Random& random) {
    std::vector<float> values(count, NAN);
    if (count > 1) values[1 + random.below(count - 1)] = -4;
    return maximum_of(values);
  });
}

TEST_CASE("pointers aligned only to a float") {
  for (const size_t offset : {1, 2, 3}) {
    for (const size_t from_end : {0, 1, 2, 3}) {  // 0 stands for the first element
      check(maximum_job, {1, 2, 3, 4, 5, 6, 7, 8, 522}, [=](size_t count, Random& random) {
        const size_t index = from_end == 0 ? 0 : count - from_end;
        return maximum_of(with_peak_at(index, count, random), {.offset = offset});
      });
    }
  }
}

TEST_CASE("three phases, and several rounds of the grid") {
  check(maximum_job, {65'535, 65'536, 65'537}, peak_last);
  check(maximum_job, {200'003}, peak_anywhere);
}

TEST_CASE("a second call on the same scratch") {
  check_on_same_scratch(maximum_job, {9001, 9000, 300, 0}, [](size_t count, Random& random) {
    return maximum_of(random.values(count, -1e4f, static_cast<float>(count % 2) * 1e4f - 1));
  });
}

TEST_CASE("millions of values") {
  check_on_gpu(maximum_job, {(1 << 20) + 1, (1 << 24) - 1, 1 << 24, (1 << 24) + 1}, peak_last);
  check_on_gpu(maximum_job, {30'000'001}, peak_anywhere);
}

TEST_CASE("more than 2^31 values") {
  check_on_gpu(maximum_job, {(size_t{1} << 31) + 1003}, [](size_t count, Random& random) {
    return maximum_of_repeated(random.values(1 << 20, -1000.0f, -2.0f), count, count - 500);
  });
}

TEST_CASE("the budget") { check_budget(maximum_job, "random values", 1 << 17, peak_anywhere); }
