#include "harness/judge/checks.hpp"

#include "harness/judge/values.hpp"
#include "problems.hpp"
#include "reference.hpp"

using namespace course;

static MakeProblem longest(const std::vector<Place>& places, Placement placement = {}) {
  const MakeValues<size_t> lengths = planted<size_t>(100, places, uniform<size_t>(0, 99));
  return [=](size_t lists, Random& random) {
    return longest_of(offsets_of(lengths(lists, random)), placement);
  };
}

// Thread 0 finds a longest list only in its second round, after thread 1 has found the first.
static Problem all_tied_but_the_first(size_t lists, Random& random) {
  return longest_of(offsets_of(planted<size_t>(0, {at(0)}, all_equal<size_t>(5))(lists, random)));
}

// Negative, so that a 0 that comes from padding or from unset memory wins and is seen.
static MakeProblem in_chunks_of(size_t chunk_size, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return chunked_maximum_of(random.values(count, -1e6f, -1.0f), chunk_size, placement.offset);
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

TEST_CASE("the answer last") { check(longest_job, boundary_sizes(4096), longest({at_end})); }

TEST_CASE("the answer first") { check(longest_job, few_sizes(), longest({at(0)})); }

TEST_CASE("the answer in several places") {
  check(longest_job, boundary_sizes(2048), longest({anywhere, anywhere, at_end}));
  // In a tree of shuffles, lane 2 meets lane 0 before lane 1 does.
  check(longest_job, {3}, longest({at(1), at(2)}));
  check(longest_job, {20'011}, all_tied_but_the_first);
}

TEST_CASE("only empty lists, from an offset that is not 0") {
  check(longest_job, few_sizes(),
        [](size_t lists, Random&) { return longest_of(std::vector<size_t>(lists + 1, 7)); });
}

TEST_CASE("a list of more than 2^32 elements") {
  check(longest_job, longest_of(offsets_of({5, (size_t{1} << 32) + 1, 9})));
}

TEST_CASE("none to many chunks, the last one whole or short") {
  check(chunks_job, {0, 1, 99, 100, 101, 200, 201, 300, 1031}, in_chunks_of(100));
  check(chunks_job, {7}, in_chunks_of(1));
  check(chunks_job, {100'003}, in_chunks_of(20'001));
}

TEST_CASE("more data than the scratch memory holds") {
  check(chunks_job, {500'009}, in_chunks_of(32'768));
}

TEST_CASE("infinities and NaNs" * edge_cases) {
  check(chunks_job, chunked_maximum_of({NAN, NAN, -3, NAN, -INFINITY, NAN, NAN}, 2));
  check(chunks_job, chunked_maximum_of({1, 2, INFINITY, NAN, 3}, 2));
}

TEST_CASE("pointers aligned only to their element") {
  for (const Placement placement : misalignments) {
    check(longest_job, {1, 2, 522}, longest({at_end}, placement));
    check(chunks_job, {522}, in_chunks_of(101, placement));
  }
}

TEST_CASE("several rounds of the grid") { check(longest_job, {100'003}, longest({at_end})); }

TEST_CASE("blocks in any order") {
  check_in_any_block_order(longest_job, {20'011}, longest({anywhere, anywhere}));
  check_in_any_block_order(chunks_job, {40'003}, in_chunks_of(20'001));
}

TEST_CASE("a second call on the same scratch") {
  check_on_same_scratch(longest_job, {9001, 300, 0}, longest({at_end}));
  check_on_same_scratch(chunks_job, {1000, 150, 0}, in_chunks_of(100));
}

TEST_CASE("a full-size card") {
  check_large(longest_job, {1 << 21, whole_rounds / 4}, longest({at_end}));
  check_large(longest_job, {1'200'007}, longest({anywhere, anywhere}));
  check_large(chunks_job, {whole_rounds + 4099}, [](size_t count, Random& random) {
    const auto last_of_chunk = at(count / 8192 * 8192 - 1);
    return chunked_maximum_of(planted(-0.5f, {last_of_chunk}, uniform(-1e6f, -1.0f))(count, random),
                              std::max<size_t>(count / 8192 * 4096, 1));
  });
}

TEST_CASE("millions of elements") {
  check_on_gpu(longest_job, {(1 << 24) + 1}, longest({at_end}));
  check_on_gpu(longest_job, {3'000'017}, all_tied_but_the_first);
  check_on_gpu(chunks_job, {30'000'001}, in_chunks_of(usual_chunk_size));
}

TEST_CASE("the budget") {
  check_budget(longest_job, "random lengths", 1 << 16, longest({at_end}));
  check_budget(chunks_job, "eight chunks", 1 << 15, [](size_t count, Random& random) {
    return in_chunks_of(std::max<size_t>(count / 8, 1))(count, random);
  });
  estimate_on(maximum_job, [](size_t count, Random& random) {
    return maximum_of(random.values(count, -1e6f, 1e6f));
  });
  estimate_on(sort_job, [](size_t count, Random& random) {
    return sorted_copy_of(random.values(count, -1e6f, 1e6f));
  });

  check_named_budget(longest_job, "a full-size card", Card::full, 1 << 17, longest({at_end}));
  check_named_budget(chunks_job, "a full-size card", Card::full, 1 << 18, in_chunks_of(1 << 17));
  check_named_budget(longest_job, "a long input", Card::small, 1 << 19, longest({at_end}));
}
