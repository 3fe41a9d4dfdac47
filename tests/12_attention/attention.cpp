// Steps 12.4 to 12.6.
#include "reference.hpp"
#include "rows.hpp"

using namespace course;

using ShapeOf = std::function<AttentionShape(unsigned size)>;
using Change = std::function<void(Heads&, Random&)>;

static ShapeOf by_keys(unsigned queries, unsigned head_size, bool causal = false) {
  return [=](unsigned keys) { return AttentionShape{1, queries, keys, head_size, causal}; };
}
static ShapeOf by_queries(unsigned keys, unsigned head_size, bool causal = false) {
  return [=](unsigned queries) { return AttentionShape{1, queries, keys, head_size, causal}; };
}
static ShapeOf by_length(unsigned heads, unsigned head_size, bool causal = false) {
  return [=](unsigned length) { return AttentionShape{heads, length, length, head_size, causal}; };
}

template <typename T>
static MakeProblem attention_in(const ShapeOf& shape_of, const Change& change = {}) {
  return [=](size_t size, Random& random) {
    Heads heads = random_heads(shape_of(size), random);
    if (change) change(heads, random);
    return attention_of<T>(std::move(heads));
  };
}

static void check_both_types(Check how, const Sizes& sizes, const ShapeOf& shape_of,
                             const Change& change = {}) {
  how(attention_job<float>, sizes, attention_in<float>(shape_of, change));
  how(attention_job<Half>, sizes, attention_in<Half>(shape_of, change));
}

// For a head size of 1: with queries of 1, the keys are the scores.
static Change with_scores(const MakeValues<float>& make) {
  return [=](Heads& heads, Random& random) {
    std::ranges::fill(heads.queries, 1.0f);
    heads.keys = make(heads.keys.size(), random);
  };
}

TEST_CASE("the worked example of attention") {
  const Heads head = {{1, 1, 4, 1, false}, {1}, {2, 0, 3, 1}, {10, 20, 30, 40}};
  const AttendedRow row = reference_attention(head.queries, head.keys, head.values, head.shape, 0);
  CHECK(std::abs(row.outputs[0] - 25.813) < 1e-3);
  check(attention_job<float>, attention_of<float>(head));
  check(attention_job<Half>, attention_of<Half>(head));
}

TEST_CASE("one query") {
  check_both_types(check, {0, 1, 2, 3, 31, 32, 33, 63, 64, 65, 129}, by_keys(1, 2));
}

TEST_CASE("many queries") {
  check_both_types(check, {0, 2, 17, 63, 64, 65, 127, 128, 129}, by_queries(3, 3));
}

TEST_CASE("heads of every size") {
  check_both_types(check, {0, 1, 8, 16, 17, 32, 33, 63, 64, 65, 72, 96, 97, 127, 128},
                   [](unsigned head_size) { return AttentionShape{2, 3, 5, head_size, false}; });
  check_both_types(check, {70}, by_keys(2, 128));
  check_both_types(check, {70}, by_queries(2, 128, true));
}

TEST_CASE("several heads") {
  check_both_types(check, {0, 2, 3},
                   [](unsigned heads) { return AttentionShape{heads, 131, 5, 4, false}; });
}

TEST_CASE("a causal mask") {
  check_both_types(check, {1, 2, 3, 65, 131}, by_length(1, 2, true));
  check_both_types(check, {3, 33, 64, 65, 66, 67, 130}, by_keys(3, 2, true));
  check_both_types(check, {129, 130}, by_queries(130, 2, true));
}

TEST_CASE("queries that see no key" * edge_cases) {
  check_both_types(check, {2, 3, 135}, by_queries(1, 1, true));
  check_both_types(check, {1, 70}, by_queries(0, 64));
}

TEST_CASE("a maximum that keeps growing") {
  check_both_types(check, {2, 65, 200}, by_keys(1, 1), with_scores(rising_scores));
}

TEST_CASE("large scores in attention") {
  check_both_types(check, {1, 2, 130}, by_keys(1, 1), with_scores(uniform(200.0f, 204.0f)));
  check_both_types(check, {1, 2, 130}, by_keys(1, 1), with_scores(uniform(-204.0f, -200.0f)));
  for (const Place& place : {at(0), Place(at_end)}) {
    check_both_types(check, {130}, by_keys(1, 1),
                     with_scores(planted(200.0f, {place}, ordinary_scores)));
  }
}

TEST_CASE("scores that need more digits than a half has") {
  check_both_types(check, {2, 7}, by_keys(8, 2), [](Heads& heads, Random& random) {
    heads.queries = random.values(heads.queries.size(), 9.0f, 11.0f);
    heads.keys = random.values(heads.keys.size(), 10.0f, 10.2f);
  });
}

TEST_CASE("sums that are too large for a half") {
  check_both_types(check, {2, 130}, by_keys(1, 1), [](Heads& heads, Random& random) {
    std::ranges::fill(heads.keys, 1.0f);
    heads.values = random.values(heads.values.size(), 40'000.0f, 60'000.0f);
  });
}

// Beside the first weight, a half would lose the others, even 16 of them at a time.
TEST_CASE("many small weights") {
  check_both_types(check, {1024}, by_keys(1, 1), [](Heads& heads, Random& random) {
    with_scores(planted(0.0f, {at(0)}, all_equal(-10.5f)))(heads, random);
    heads.values = random.values(heads.values.size(), 1.0f, 2.0f);
  });
}

TEST_CASE("arrays of attention that are aligned only to their element") {
  for (const size_t array : {0, 1, 2, 3}) {
    const Change shifted = [=](Heads& heads, Random&) { heads.placements[array].offset = 1; };
    check(attention_job<float>, {5}, attention_in<float>(by_length(1, 64), shifted));
    check(attention_job<Half>, {64},
          attention_in<Half>(by_keys(array == 0 ? 128 : 2, 64), shifted));
  }
}

TEST_CASE("attention with blocks in any order") {
  check_both_types(check_in_any_block_order, {130}, by_queries(4, 2));
}

TEST_CASE("a head that is too wide") {
  check_both_types(check, {2}, by_length(1, largest_head_size + 1));
}

TEST_CASE("attention on a full-size card") {
  check_both_types(check_large, {260}, by_length(2, 64, true));
  check_both_types(check_large, {1100}, by_keys(17, 128));
}

TEST_CASE("millions of scores") {
  check_both_types(check_on_gpu, {1001}, by_length(3, 64));
  check_both_types(check_on_gpu, {1024}, by_length(2, 128, true));
  check_both_types(check_on_gpu, {3}, by_length(70'001, 8));
  for (const unsigned head_size : {32, 64, 80, 128}) {  // blocks for every multiprocessor
    check_on_gpu(attention_job<Half>, {203}, attention_in<Half>(by_length(80, head_size, true)));
  }
}

TEST_CASE("the budget of attention") {
  const ShapeOf by_heads = [](unsigned size) {
    return AttentionShape{size >> 12, 128, 128, 64, false};
  };
  estimate_on(attention_job<float>, attention_in<float>(by_heads));
  estimate_on(attention_job<Half>, attention_in<Half>(by_heads));
  check_budget(attention_job<float>, "64 queries", 256,
               elsewhere(attention_in<float>(by_keys(64, 16))));
  check_budget(attention_job<Half>, "256 queries", 256,
               elsewhere(attention_in<Half>(by_keys(256, 64))));
  check_named_budget(attention_job<Half>, "a causal mask", Card::small, 1024,
                     attention_in<Half>(by_queries(128, 64, true)));
}
