// Step 4: where two arrays first differ.
#include "harness/judge/checks.hpp"
#include "problems.hpp"

using namespace course;

// The arrays differ at `first`, and after it at every `gap`th element, in the other direction.
static Problem differing_from(size_t first, size_t gap, size_t count, Random& random,
                              Placement left_placement = {}, Placement right_placement = {}) {
  const std::vector<float> left = random.values(count, -100.0f, 100.0f);
  std::vector<float> right = left;
  const float change = random.below(2) == 0 ? -1 : 1;
  for (size_t index = first; index < count; index += gap) {
    right[index] += index == first ? change : -change;
  }
  return comparison_of(share(left), share(std::move(right)), left_placement, right_placement);
}

static Problem equal_arrays(size_t count, Random& random) {
  return differing_from(count, 1, count, random);
}

static Problem differing_last(size_t count, Random& random) {
  return differing_from(count - 1, 1, count, random);
}

static Problem differing_often(size_t count, Random& random) {
  return differing_from(random.below(count / 2), 3, count, random);
}

TEST_CASE("the worked comparison") {
  const Difference difference = reference_compare(example_values, example_other);
  CHECK(difference.index == 3);
  CHECK(difference.sign == 1);
  check(compare_job, comparison_of(share(example_values), share(example_other)));
}

TEST_CASE("equal arrays") { check(compare_job, boundary_sizes(1024), equal_arrays); }

TEST_CASE("a difference in the last place") {
  check(compare_job, boundary_sizes(4096), differing_last);
  check(compare_job, {50'021}, differing_last);
}

TEST_CASE("a difference in each lane") {
  for (size_t lane = 0; lane < 32; ++lane) {
    check(compare_job, {100},
          [=](size_t count, Random& random) { return differing_from(lane, 33, count, random); });
  }
}

TEST_CASE("many differences, in any order of blocks") {
  check(compare_job, few_sizes(), differing_often);
  check_in_any_block_order(compare_job, {3001, 20'011}, differing_often);
}

TEST_CASE("signed zeros, infinities, NaNs and neighbouring floats") {
  const std::vector<std::pair<float, float>> pairs = {
      {0.0f, -0.0f},   {NAN, -NAN}, {INFINITY, INFINITY},           {NAN, INFINITY}, {1, NAN},
      {-INFINITY, -1}, {-1, -2},    {1, std::nextafter(1.0f, 2.0f)}};
  for (const auto& [left, right] : pairs) {
    check(compare_job, comparison_of(share<float>({5, left, 7}), share<float>({5, right, 7})));
  }
  CHECK(reference_compare(std::vector{0.0f, NAN}, std::vector{-0.0f, NAN}).index == no_index);
  CHECK(reference_compare(std::vector{NAN}, std::vector{INFINITY}).sign == 1);
}

TEST_CASE("arrays that are aligned differently") {
  for (const size_t offset : {1, 2, 3}) {
    check(compare_job, {1, 6, 523}, [=](size_t count, Random& random) {
      return differing_from(count - 1, 1, count, random, {.offset = offset},
                            {.offset = 3 - offset});
    });
  }
}

TEST_CASE("a second comparison on the same scratch") {
  check_on_same_scratch(compare_job, {2001, 2000, 301, 0}, [](size_t count, Random& random) {
    return count % 2 == 1 ? differing_often(count, random) : equal_arrays(count, random);
  });
}

TEST_CASE("arrays of millions") {
  check_on_gpu(compare_job, {10'000'019}, differing_last);
  check_on_gpu(compare_job, {10'000'019}, differing_often);
}

TEST_CASE("the budget of a comparison") {
  check_budget(compare_job, "equal arrays", 1 << 16, equal_arrays);
  check_budget(compare_job, "arrays that differ everywhere", 1 << 16,
               [](size_t count, Random& random) { return differing_from(0, 1, count, random); });
}
