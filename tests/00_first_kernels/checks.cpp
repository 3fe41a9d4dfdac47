#include "harness/judge/checks.hpp"

#include "harness/judge/values.hpp"
#include "problems.hpp"
#include "reference.hpp"

using namespace course;

// Quarters below 100 are short to read in a message, and are lost by a step that uses integers.
static std::vector<float> quarters(size_t count, Random& random) {
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(random.between(-399, 399)) / 4;
  return values;
}

static MakeProblem sums(Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const std::vector<float> left = quarters(count, random);
    return sums_of(left, quarters(count, random), placement);
  };
}

static MakeProblem host_sums(unsigned block_size) {
  return [=](size_t count, Random& random) {
    const std::vector<float> left = quarters(count, random);
    return host_sums_of(left, quarters(count, random), block_size);
  };
}

// As many whole rows as the size allows.
static MakeProblem flip(unsigned width, Placement placement = {}) {
  return [=](size_t pixels, Random& random) {
    const size_t height = pixels / width;
    return flip_of(quarters(width * height, random), width, height, placement);
  };
}

static MakeProblem reversal(Placement placement = {}) {
  return
      [=](size_t count, Random& random) { return reversal_of(quarters(count, random), placement); };
}

static MakeProblem counting(float threshold, const MakeValues<float>& make = quarters,
                            Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return count_of(make(count, random), threshold, placement);
  };
}

constexpr float below_all = -100;

TEST_CASE("the worked example") {
  using Floats = std::vector<float>;
  const Floats tens = {10, 20, 30, 40, 50, 60};
  CHECK(reference_sums(example_values, tens) == Floats{13, 30, 31, 49, 52, 68});
  CHECK(reference_flip(example_values, 3, 2) == Floats{9, 2, 8, 3, 10, 1});
  CHECK(reference_reverse(example_values, 4) == Floats{9, 1, 10, 3, 8, 2});
  CHECK(reference_count(example_values, example_threshold) == 3);
  check(add_job, sums_of(example_values, tens));
  check(host_add_job, host_sums_of(example_values, tens, 4));
  check(flip_job, flip_of(example_values, 3, 2));
  check(reverse_job, reversal_of(example_values));
  check(count_job, count_of(example_values, example_threshold));
}

TEST_CASE("arrays of many lengths") {
  check(add_job, boundary_sizes(2048), sums());
  check(host_add_job, boundary_sizes(1024), host_sums(256));
  check(reverse_job, boundary_sizes(1024), reversal());
  check(count_job, boundary_sizes(2048), counting(0));
}

TEST_CASE("blocks of many sizes") {
  for (const unsigned block_size : {1u, 100u, largest_block}) {
    check(host_add_job, {1, 100, 101, 1031}, host_sums(block_size));
  }
}

TEST_CASE("a block that is too large") {
  for (const unsigned block_size : {2 * largest_block, largest_block + 1}) {
    check(host_add_job, host_sums_of({1, 2, 3}, {10, 20, 30}, block_size));
  }
  check(host_add_job, host_sums_of({1, 2, 3}, {10, 20, 30}, 256));
}

TEST_CASE("images of many shapes") {
  for (const unsigned width : {1, 2, 31, 32, 33, 70}) {
    Sizes sizes;
    for (const size_t height : {0, 1, 2, 7, 8, 9, 33, 70}) sizes.push_back(width * height);
    check(flip_job, sizes, flip(width));
  }
  check(flip_job, flip_of({}, 0, 0));
  check(flip_job, flip_of({}, 0, 5));
}

TEST_CASE("a side that is longer than any block") {
  check(flip_job, {size_t{1031} * 2}, flip(1031));
  check(flip_job, {size_t{1031} * 2}, flip(2));
}

TEST_CASE("all values count, or none") {
  check(count_job, few_sizes(), counting(below_all));
  check(count_job, few_sizes(), counting(-below_all));
}

TEST_CASE("ties, infinities and NaNs" * edge_cases) {
  check(count_job, few_sizes(), counting(2.5f, drawn_from<float>({2.25f, 2.5f, 2.75f})));
  check(count_job, few_sizes(), counting(0, drawn_from<float>({NAN, INFINITY, -INFINITY})));
}

TEST_CASE("pointers aligned only to their element") {
  for (const Placement placement : misalignments) {
    check(add_job, {5, 522}, sums(placement));
    check(flip_job, {40}, flip(8, placement));
    check(reverse_job, {5, 522}, reversal(placement));
    check(count_job, {5, 522}, counting(0, quarters, placement));
  }
}

// The emulator's small card holds 4,096 threads.
TEST_CASE("several rounds of the grid") {
  check(add_job, {4096, 4097, 12'301}, sums());
  check(count_job, {4096, 4097, 12'301}, counting(below_all));
}

TEST_CASE("blocks in any order") {
  check_in_any_block_order(add_job, {5003}, sums());
  check_in_any_block_order(flip_job, {2800}, flip(70));
  check_in_any_block_order(reverse_job, {1031}, reversal());
  check_in_any_block_order(count_job, {5003}, counting(0));
}

TEST_CASE("a full-size card") {
  check_large(add_job, {1'000'003}, sums());
  check_large(host_add_job, {1'000'003}, host_sums(256));
  check_large(flip_job, {size_t{1001} * 701}, flip(1001));
  check_large(flip_job, {longest_side}, flip(1));
  check_large(flip_job, {size_t{2} * longest_side}, flip(longest_side));
  check_large(reverse_job, {500'009}, reversal());
  check_large(count_job, {1'000'003}, counting(0));
}

TEST_CASE("millions of elements") {
  constexpr size_t count = 30'000'001;
  check_on_gpu(add_job, {count}, sums());
  check_on_gpu(host_add_job, {count}, host_sums(256));
  check_on_gpu(flip_job, {count}, flip(6001));
  check_on_gpu(reverse_job, {count}, reversal());
  check_on_gpu(count_job, {count}, counting(0));
}

TEST_CASE("more than 2^31 elements") {
  check_on_gpu(count_job, {above_2_to_31}, [](size_t count, Random& random) {
    return count_of_repeated(quarters(1 << 20, random), count, 0);
  });
}

TEST_CASE("the budget") {
  check_budget(add_job, "random values", 1 << 14, sums());
  check_named_budget(add_job, "a short array", Card::small, 1000, sums());
  check_named_budget(add_job, "a long array", Card::full_and_fast, 1 << 19, sums());
  check_budget(host_add_job, "random values", 1 << 14, host_sums(256));
  check_budget(flip_job, "an image 128 pixels wide", size_t{128} * 96, flip(128));
  check_budget(reverse_job, "random values", 1 << 13, reversal());
  check_budget(count_job, "half of the values count", 1 << 16, counting(0));
}
