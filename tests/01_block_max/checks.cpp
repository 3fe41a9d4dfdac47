#include "harness/judge/checks.hpp"

#include "harness/judge/values.hpp"
#include "problems.hpp"
#include "reference.hpp"

using namespace course;

static MakeProblem maximum(const MakeValues<float>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) { return maximum_of(make(count, random), placement); };
}

// Negative, so that a 0 that comes from padding or from unset memory wins and is seen.
static MakeValues<float> peak(const Place& place) {
  return planted(-1.0f, {place}, uniform(-1000.0f, -2.0f));
}

TEST_CASE("the worked example") {
  CHECK(block_maxima(example_values, 4) == std::vector<float>{10, 8, 8, 6, 5});
  CHECK(block_maxima(block_maxima(example_values, 4), 4) == std::vector<float>{10, 5});
  CHECK(reference_max(example_values) == 10);
  check(maximum_job, maximum_of(example_values));
}

TEST_CASE("all of one sign, with the answer last") {
  check(maximum_job, boundary_sizes(8192), maximum(peak(at_end)));
}

TEST_CASE("the answer first") { check(maximum_job, boundary_sizes(1024), maximum(peak(at(0)))); }

TEST_CASE("the answer anywhere") {
  check(maximum_job, boundary_sizes(4096), maximum(peak(anywhere)));
}

// A tree that drops one branch, or a vector load that drops one member, loses only a few places.
TEST_CASE("the answer in each part of a block") {
  for (size_t index = 0; index < 1024; index += index < 8 ? 1 : 21) {
    check(maximum_job, {1024}, maximum(peak(at(index))));
  }
}

TEST_CASE("ties, infinities and NaNs" * edge_cases) {
  const std::vector<std::vector<float>> palettes = {
      {-3, 7.5f}, {-INFINITY}, {-INFINITY, -3e38f}, {1, INFINITY}, {NAN}, {NAN, NAN, NAN, -2, -5}};
  for (const auto& palette : palettes)
    check(maximum_job, few_sizes(), maximum(drawn_from(palette)));
}

TEST_CASE("mostly NaNs" * edge_cases) {
  check(maximum_job, few_sizes(), maximum(planted(-4.0f, {after_first}, all_equal(NAN))));
}

TEST_CASE("pointers aligned only to their element") {
  for (const Placement placement : misalignments) {
    for (const Place& place : {at(0), from_end(1), from_end(2), from_end(3)}) {
      check(maximum_job, {1, 2, 3, 4, 5, 6, 7, 8, 522}, maximum(peak(place), placement));
    }
  }
}

// From 65,537 values on, blocks of 256 need a third phase.
TEST_CASE("several rounds of the grid") {
  check(maximum_job, {65'535, 65'536, 65'537}, maximum(peak(at_end)));
  check(maximum_job, {200'003}, maximum(peak(anywhere)));
}

TEST_CASE("blocks in any order") {
  check_in_any_block_order(maximum_job, {9001}, maximum(peak(anywhere)));
}

TEST_CASE("a second call on the same scratch") {
  check_on_same_scratch(maximum_job, {9001, 9000, 300, 0}, [](size_t count, Random& random) {
    return maximum_of(random.values(count, -1e4f, static_cast<float>(count % 2) * 1e4f - 1));
  });
}

// More blocks than a block has threads, and a third phase even for blocks of 1,024.
TEST_CASE("a full-size card") {
  check_large(maximum_job, {1 << 22, whole_rounds}, maximum(peak(at_end)));
  check_large(maximum_job, {2'500'009}, maximum(peak(anywhere)));
}

TEST_CASE("millions of elements") {
  check_on_gpu(maximum_job, {(1 << 20) + 1, (1 << 24) - 1, 1 << 24, (1 << 24) + 1},
               maximum(peak(at_end)));
  check_on_gpu(maximum_job, {30'000'001}, maximum(peak(anywhere)));
}

TEST_CASE("more than 2^31 elements") {
  check_on_gpu(maximum_job, {above_2_to_31}, [](size_t count, Random& random) {
    return maximum_of_repeated(random.values(1 << 20, -1000.0f, -2.0f), count, count - 500);
  });
}

TEST_CASE("the budget") {
  check_budget(maximum_job, "random values", 1 << 17, maximum(peak(anywhere)));
  check_named_budget(maximum_job, "a full-size card", Card::full, 1 << 18, maximum(peak(anywhere)));
  check_named_budget(maximum_job, "a large input", Card::full_and_fast, 9'000'011,
                     maximum(peak(anywhere)));
}
