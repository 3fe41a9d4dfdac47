#include "harness/judge/checks.hpp"

#include "cpu_loops.hpp"
#include "problems.hpp"
#include "race.hpp"
#include "steps.hpp"

using namespace course;

static Problem with_longest_at(const Sizes& places, size_t lists, Random& random,
                               Placement placement = {}) {
  std::vector<size_t> lengths = random.values<size_t>(lists, 0, 99);
  for (const size_t place : places) {
    if (place < lists) lengths[place] = 100;
  }
  return longest_of(offsets_of(lengths), placement);
}

static Problem longest_last(size_t lists, Random& random) {
  return with_longest_at({lists - 1}, lists, random);
}

// Negative, so that a 0 that comes from padding or from unset memory wins and is seen.
static MakeProblem in_chunks_of(size_t chunk_size, size_t offset = 0) {
  return [=](size_t count, Random& random) {
    return chunked_maximum_of(random.values(count, -1e6f, -1.0f), chunk_size, offset);
  };
}

TEST_CASE("the worked example") {
  CHECK(offsets_of({2, 0, 3, 3, 1}) == example_offsets);
  CHECK(reference_longest(example_offsets).index == 2);
  CHECK(reference_longest(example_offsets).length == 3);
  CHECK(reference_chunk_maxima(example_elements, 4) == std::vector<float>{4, 9, 5});
  check(longest_job, longest_of(example_offsets));
  check(chunks_job, chunked_maximum_of(example_elements, 4));
}

TEST_CASE("the longest list last") { check(longest_job, boundary_sizes(4096), longest_last); }

TEST_CASE("the longest list first") {
  check(longest_job, few_sizes(),
        [](size_t lists, Random& random) { return with_longest_at({0}, lists, random); });
}

TEST_CASE("the first of several longest lists") {
  check(longest_job, boundary_sizes(2048), [](size_t lists, Random& random) {
    return with_longest_at({random.below(lists), random.below(lists), lists - 1}, lists, random);
  });
  // In a tree of shuffles, lane 2 meets lane 0 before lane 1 does.
  check(longest_job, {3},
        [](size_t lists, Random& random) { return with_longest_at({1, 2}, lists, random); });
}

TEST_CASE("only empty lists, from an offset that is not 0") {
  check(longest_job, few_sizes(),
        [](size_t lists, Random&) { return longest_of(std::vector<size_t>(lists + 1, 7)); });
}

TEST_CASE("a list of more than 2^32 elements") {
  check(longest_job, longest_of(offsets_of({5, (size_t{1} << 32) + 1, 9})));
}

TEST_CASE("several rounds of the grid, with blocks in any order") {
  check(longest_job, {100'003}, longest_last);
  check_in_any_block_order(longest_job, {20'011}, [](size_t lists, Random& random) {
    return with_longest_at({random.below(lists), random.below(lists)}, lists, random);
  });
}

TEST_CASE("none to many chunks, the last one whole or short") {
  check(chunks_job, {0, 1, 99, 100, 101, 200, 201, 300, 1031}, in_chunks_of(100));
  check(chunks_job, {7}, in_chunks_of(1));
  check(chunks_job, {100'003}, in_chunks_of(20'001));
}

TEST_CASE("infinities and NaNs") {
  check(chunks_job, chunked_maximum_of({NAN, NAN, -3, NAN, -INFINITY, NAN, NAN}, 2));
  check(chunks_job, chunked_maximum_of({1, 2, INFINITY, NAN, 3}, 2));
}

TEST_CASE("more data than the scratch memory holds") {
  check(chunks_job, {500'009}, in_chunks_of(32'768));
}

TEST_CASE("pointers aligned only to their element") {
  check(longest_job, {1, 2, 522}, [](size_t lists, Random& random) {
    return with_longest_at({lists - 1}, lists, random, {.offset = 1});
  });
  check(chunks_job, {522}, in_chunks_of(101, 1));
}

TEST_CASE("a second call on the same scratch") {
  check_on_same_scratch(longest_job, {9001, 300, 0}, longest_last);
  check_on_same_scratch(chunks_job, {1000, 150, 0}, in_chunks_of(100));
}

TEST_CASE("millions of lists and values") {
  check_on_gpu(longest_job, {(1 << 24) + 1}, longest_last);
  check_on_gpu(chunks_job, {30'000'001}, in_chunks_of(usual_chunk_size));
}

TEST_CASE("the budget") {
  check_budget(longest_job, "random lengths", 1 << 16, longest_last);
  check_budget(chunks_job, "eight chunks", 1 << 15, in_chunks_of(1 << 12));
}

// The rest judges no step: a race is fair only if the CPU's side is right and is read rightly.

TEST_CASE("the CPU's loops agree with the reference") {
  Random random(9);
  for (const size_t size : boundary_sizes(128)) {
    std::vector<float> values = random.values(size, -9.0f, -1.0f);
    if (size > 0) values[random.below(size)] = NAN;
    CHECK(cpu_max(values) == reference_max(values));

    const std::vector<size_t> lengths = random.values<size_t>(size, 0, 9);
    const std::vector<std::vector<float>> lists(lengths.begin(), lengths.end());
    std::vector<size_t> offsets(size + 1, 1);
    flatten(lists, offsets.data());
    CHECK(offsets == offsets_of(lengths));
    CHECK(cpu_longest(offsets) == reference_longest(offsets));
    CHECK(cpu_longest(lists) == reference_longest(offsets));
  }
}

TEST_CASE("the break-even is where the GPU stays ahead") {
  Race race{"a job", {}, {{"CPU"}, {"lucky once", 0}, {"overtaken", 0}, {"absent", 0}}};
  race.record(1, {5, 4, 4, std::nullopt});
  race.record(2, {5, 6, 4, std::nullopt});
  race.record(4, {5, 4, 4, std::nullopt});
  race.record(8, {5, 4, 6, std::nullopt});
  CHECK(race.table().front() == std::vector<std::string>{"size", "CPU", "lucky once", "overtaken"});
  CHECK(race.table().back() == std::vector<std::string>{"wins from", "", "4", "none of these"});
}
