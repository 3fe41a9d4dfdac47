#include "harness/judge/checks.hpp"

#include <bit>
#include <cfloat>
#include <numeric>

#include "harness/judge/values.hpp"
#include "problems.hpp"
#include "reference.hpp"
#include "steps.hpp"

using namespace course;

static MakeProblem top(size_t k, const MakeValues<float>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return top_k_of(share(make(count, random)), k, placement);
  };
}

// Negative, so that a 0 that comes from padding or from a struck-out winner wins and is seen.
static const MakeValues<float> negative = uniform(-1000.0f, -1.0f);

// On the emulator, long enough for a filter, by a sample or by groups, to come before the search.
constexpr size_t filtered_size = 16'411;

static MakeValues<float> in_order(bool ascending) {
  return [=](size_t count, Random&) {
    std::vector<float> values(count);
    std::iota(values.begin(), values.end(), -100.0f);
    if (!ascending) std::ranges::reverse(values);
    return values;
  };
}

// Floats whose bits lie between `low` and `high`.
static MakeValues<float> with_bits(uint32_t low, uint32_t high) {
  return [=](size_t count, Random& random) {
    std::vector<float> values(count);
    for (float& value : values) value = std::bit_cast<float>(random.between(low, high));
    return values;
  };
}

// 1 at the places that given/sample.cuh looks at, and less elsewhere.
static std::vector<float> large_where_sampled(size_t count, Random& random) {
  constexpr unsigned sample_size = 1024;
  std::vector<float> values = negative(count, random);
  const size_t stretch = count / sample_size;
  for (unsigned number = 0; stretch > 0 && number < sample_size; ++number) {
    const unsigned fraction = (number + 1) * 0x9e3779b9;
    values[number * stretch + (fraction * stretch >> 32)] = 1;
  }
  return values;
}

TEST_CASE("the worked example") {
  const TopK best = reference_top_k(example_values, example_k);
  CHECK(best.indices == std::vector<unsigned>{1, 3, 5});
  CHECK(best.values == std::vector<float>{10, 9, 8});
  check(small_k_job, top_k_of(share(example_values), example_k));
}

TEST_CASE("all negative") {
  check(small_k_job, top_k_of(share<float>({-1, -2}), 2));
  check(small_k_job, boundary_sizes(4096), top(3, negative));
}

TEST_CASE("k of 0, of 1, of all the values, and of more") {
  for (const size_t k : {0, 1}) check(small_k_job, {0, 1, 1031}, top(k, negative));
  for (const size_t k : {size_t{33}, size_t{34}, SIZE_MAX}) {
    check(small_k_job, {0, 33}, top(k, negative));
  }
  check(large_k_job, {255, 256, 257, 513, 2049}, top(SIZE_MAX, negative));
}

TEST_CASE("a k of hundreds or thousands") {
  for (const size_t k : {257, 1025, 3000, 4500}) check(large_k_job, {5003}, top(k, negative));
}

TEST_CASE("all values equal") {
  check(small_k_job, {2, 33, 1031, 5003, filtered_size}, top(4, all_equal(7.0f)));
  check(large_k_job, {5003}, top(2500, all_equal(7.0f)));
}

TEST_CASE("a tie at the cut") {
  for (size_t largest = 0; largest < 3; ++largest) {
    std::vector<float> values(3, 1);
    values[largest] = 2;
    check(small_k_job, top_k_of(share(std::move(values)), 2));
  }
}

TEST_CASE("all the winners side by side, first or last") {
  for (const bool ascending : {false, true}) {
    check(small_k_job, {2, 1024, filtered_size}, top(2, in_order(ascending)));
    check(small_k_job, {257, 4098}, top(4, in_order(ascending)));
  }
}

TEST_CASE("values that differ only in their last bits, and values of every size") {
  for (const auto& [low, high] : {std::pair<uint32_t, uint32_t>{0x3f800000, 0x3f800fff},
                                  {0x80000000, 0x80000fff},
                                  {0, UINT32_MAX}}) {
    check(small_k_job, {33, 4099}, top(6, with_bits(low, high)));
    check(large_k_job, {2051}, top(1000, with_bits(low, high)));
  }
}

TEST_CASE("ties, infinities and NaNs" * edge_cases) {
  const std::vector<std::vector<float>> palettes = {{1, 2, 3},        {-0.0f, 0.0f},
                                                    {-INFINITY, NAN}, {INFINITY, FLT_MAX, -FLT_MAX},
                                                    {NAN, -NAN},      {NAN, -NAN, -2, 5}};
  for (const auto& palette : palettes) {
    check(small_k_job, {1, 7, 2600}, top(5, drawn_from(palette)));
    check(large_k_job, {700}, top(400, drawn_from(palette)));
  }
  check(small_k_job, {filtered_size}, top(5, drawn_from<float>({-0.0f, 0.0f, -INFINITY, NAN})));
}

TEST_CASE("mostly NaNs" * edge_cases) {
  const MakeValues<float> one_number = planted(-INFINITY, {anywhere}, all_equal(NAN));
  check(small_k_job, {2, 3001, filtered_size}, top(4, planted(-4.0f, {at_end}, one_number)));
}

TEST_CASE("a few winners among random values") {
  check(large_k_job, {filtered_size}, top(16, negative));
}

TEST_CASE("a sample that holds only the largest values") {
  check(large_k_job, {filtered_size}, top(100, large_where_sampled));
}

TEST_CASE("pointers aligned only to their element") {
  for (const Placement placement : misalignments) {
    check(small_k_job, {1, 6}, top(6, negative, placement));
    check(small_k_job, {1027}, top(2, negative, placement));
  }
  check(small_k_job, {8198}, top(2, negative, misalignments[0]));
}

TEST_CASE("several rounds of the grid") { check(small_k_job, {70'001}, top(2, in_order(true))); }

TEST_CASE("blocks in any order") {
  check_in_any_block_order(small_k_job, {20'011}, top(3, negative));
  check_in_any_block_order(large_k_job, {20'011}, top(300, negative));
}

TEST_CASE("a second call on the same scratch") {
  check_on_same_scratch(small_k_job, {5001, 5000, 300, 0}, top(4, negative));
  check_on_same_scratch(large_k_job, {1001, 1000, 200, 0}, top(300, negative));
}

TEST_CASE("a full-size card") {
  check_large(small_k_job, {whole_rounds / 2}, top(2, in_order(true)));
  check_large(small_k_job, {1'200'007}, top(12, negative));
  check_large(large_k_job, {whole_rounds / 2}, top(1001, all_equal(7.0f)));  // needs every digit
  check_large(large_k_job, {whole_rounds + 70'001}, top(300, large_where_sampled));
  check_large(large_k_job, {600'011}, top(70'001, with_bits(0, UINT32_MAX)));
}

TEST_CASE("millions of elements") {
  check_on_gpu(small_k_job, {(1 << 24) + 1}, top(32, negative));
  check_on_gpu(large_k_job, {10'000'019}, top(1024, negative));
  check_on_gpu(large_k_job, {10'000'019}, top(1024, all_equal(7.0f)));
  check_on_gpu(large_k_job, {3'000'017}, top(1024, in_order(true)));
  check_on_gpu(large_k_job, {3'000'017}, top(500'000, with_bits(0, UINT32_MAX)));
}

TEST_CASE("sizes beyond the limit") {
  check_refusal(small_k_job, top_k_of(share(example_values), example_k), "count", max_value_count);
}

TEST_CASE("the budget") {
  estimate_on(large_k_job, top(32, negative));  // with 512, only large inputs take the usual way
  check_budget(small_k_job, "top 8", 1 << 16, top(8, negative));
  check_budget(large_k_job, "top 512", 1 << 15, top(512, negative));

  check_named_budget(small_k_job, "top 2 on a full-size card", Card::full, 1 << 17,
                     top(2, negative));
  check_named_budget(small_k_job, "top 2 of a long input", Card::small, 1 << 19, top(2, negative));
}
