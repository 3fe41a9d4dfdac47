#include "harness/judge/checks.hpp"

#include <bit>
#include <cfloat>
#include <numeric>

#include "problems.hpp"
#include "reference.hpp"
#include "steps.hpp"

using namespace course;

// Negative, so that a 0 that comes from padding or from a struck-out winner wins and is seen.
static MakeProblem negative_values(size_t k, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return top_k_of(share(random.values(count, -1000.0f, -1.0f)), k, placement);
  };
}

static MakeProblem drawn_from(const std::vector<float>& palette, size_t k) {
  return [=](size_t count, Random& random) {
    std::vector<float> values(count);
    for (float& value : values) value = palette[random.below(palette.size())];
    return top_k_of(share(std::move(values)), k);
  };
}

static MakeProblem in_order(bool ascending, size_t k) {
  return [=](size_t count, Random&) {
    std::vector<float> values(count);
    std::iota(values.begin(), values.end(), -100.0f);
    if (!ascending) std::ranges::reverse(values);
    return top_k_of(share(std::move(values)), k);
  };
}

// Floats whose bits lie between `low` and `high`.
static MakeProblem with_bits(uint32_t low, uint32_t high, size_t k) {
  return [=](size_t count, Random& random) {
    std::vector<float> values(count);
    for (float& value : values) value = std::bit_cast<float>(random.between(low, high));
    return top_k_of(share(std::move(values)), k);
  };
}

TEST_CASE("the worked example") {
  const TopK top = reference_top_k(example_values, example_k);
  CHECK(top.indices == std::vector<unsigned>{1, 3, 5});
  CHECK(top.values == std::vector<float>{10, 9, 8});
  check(small_k_job, top_k_of(share(example_values), example_k));
}

TEST_CASE("all negative") {
  check(small_k_job, top_k_of(share<float>({-1, -2}), 2));
  check(small_k_job, boundary_sizes(4096), negative_values(3));
}

TEST_CASE("k of 0, of 1, of all the values, and of more") {
  for (const size_t k : {0, 1}) check(small_k_job, {0, 1, 1031}, negative_values(k));
  for (const size_t k : {size_t{33}, size_t{34}, SIZE_MAX}) {
    check(small_k_job, {0, 33}, negative_values(k));
  }
  check(large_k_job, {255, 256, 257, 513, 2049}, negative_values(SIZE_MAX));
}

TEST_CASE("a k of hundreds or thousands") {
  for (const size_t k : {256, 257, 1025, 3000}) check(large_k_job, {5003}, negative_values(k));
}

TEST_CASE("all values equal") {
  check(small_k_job, {2, 33, 1031, 5003}, drawn_from({7}, 4));
  check(large_k_job, {5003}, drawn_from({7}, 2500));
}

TEST_CASE("a tie at the cut") {
  for (size_t largest = 0; largest < 3; ++largest) {
    std::vector<float> values(3, 1);
    values[largest] = 2;
    check(small_k_job, top_k_of(share(std::move(values)), 2));
  }
}

TEST_CASE("many ties, signed zeros, infinities and NaNs") {
  const std::vector<std::vector<float>> palettes = {{1, 2, 3},        {-0.0f, 0.0f},
                                                    {-INFINITY, NAN}, {INFINITY, FLT_MAX, -FLT_MAX},
                                                    {NAN, -NAN},      {NAN, -NAN, -2, 5}};
  for (const std::vector<float>& palette : palettes) {
    check(small_k_job, {1, 7, 2600}, drawn_from(palette, 5));
    check(large_k_job, {700}, drawn_from(palette, 400));
  }
}

TEST_CASE("fewer numbers than k among many NaNs") {
  check(small_k_job, {2, 3001}, [](size_t count, Random& random) {
    std::vector<float> values(count, NAN);
    if (count > 0) values[random.below(count)] = -INFINITY;
    if (count > 0) values.back() = -4;
    return top_k_of(share(std::move(values)), 4);
  });
}

TEST_CASE("all the winners side by side, first or last") {
  for (const bool ascending : {false, true}) {
    check(small_k_job, {2, 1024}, in_order(ascending, 2));
    check(small_k_job, {257, 4098}, in_order(ascending, 4));
  }
}

TEST_CASE("values that differ only in their last bits, and values of every size") {
  for (const auto& [low, high] : {std::pair<uint32_t, uint32_t>{0x3f800000, 0x3f800fff},
                                  {0x80000000, 0x80000fff},
                                  {0, UINT32_MAX}}) {
    check(small_k_job, {33, 4099}, with_bits(low, high, 6));
    check(large_k_job, {2051}, with_bits(low, high, 1000));
  }
}

TEST_CASE("pointers aligned only to a float") {
  for (const size_t offset : {1, 2, 3}) {
    check(small_k_job, {1, 6}, negative_values(6, {.offset = offset}));
    check(small_k_job, {1027}, negative_values(2, {.offset = offset}));
  }
}

TEST_CASE("many blocks, in any order") {
  check_in_any_block_order(small_k_job, {20'011}, negative_values(3));
  check_in_any_block_order(large_k_job, {20'011}, negative_values(300));
}

TEST_CASE("a second call on the same scratch") {
  check_on_same_scratch(small_k_job, {5001, 5000, 300, 0}, negative_values(4));
}

TEST_CASE("millions of values") {
  check_on_gpu(small_k_job, {(1 << 24) + 1}, negative_values(32));
  check_on_gpu(large_k_job, {10'000'019}, negative_values(1024));
  check_on_gpu(large_k_job, {10'000'019}, drawn_from({7}, 1024));
  check_on_gpu(large_k_job, {3'000'017}, in_order(true, 1024));
  check_on_gpu(large_k_job, {3'000'017}, with_bits(0, UINT32_MAX, 500'000));
}

TEST_CASE("more values than the limit") {
  Problem problem = top_k_of(share(example_values), example_k);
  Call claim;
  claim.value("count", max_value_count + 1);
  *std::ranges::find(problem.call.arguments, "count", &Argument::name) = claim.arguments.front();
  problem.beyond_limit = true;
  check(small_k_job, problem);
}

TEST_CASE("the budget") {
  check_budget(small_k_job, "top 8", 1 << 16, negative_values(8));
  check_budget(large_k_job, "top 512", 1 << 15, negative_values(512));
}
