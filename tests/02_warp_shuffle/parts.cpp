#include "parts.hpp"

#include <numeric>

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"

using namespace course;

// The failure with the smallest size is reported. So that of a function that others build on comes
// first, if its problems all have the size 0.
static Problem before_the_rest(Problem problem) {
  problem.size = 0;
  return problem;
}

struct WalkGrid {
  unsigned blocks;
  unsigned threads;
};

// The values are 10, 11, 12 and so on, so that a wrong one shows where it came from.
template <typename T>
static MakeProblem walk_of(WalkGrid grid, size_t offset = 0) {
  return [=](size_t count, Random&) {
    std::vector<T> numbers(count);
    std::iota(numbers.begin(), numbers.end(), T{10});
    const Shared<T> values = share(std::move(numbers));
    Problem problem;
    problem.call.input("values", values, {.offset = offset});
    problem.call.value("count", count);
    problem.call.value("blocks", grid.blocks);
    problem.call.value("threads", grid.threads);
    problem.call.output<T>("seen", count);
    problem.call.output<unsigned>("visits", count);
    problem.call.output<unsigned>("steps_back", 1);
    problem.size = count;
    problem.note = fmt::format("sizeof(T) is {}", sizeof(T));
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("visits", std::vector(count, 1U), outputs.array<unsigned>("visits"));
      expect_all_equal("seen", *values, outputs.array<T>("seen"));
      expect_equal("steps_back (visits that were not in ascending order)", 0U,
                   outputs.value<unsigned>("steps_back"));
    };
    return problem;
  };
}

TEST_CASE("a walk by one warp, with every head and tail") {
  for (size_t offset = 0; offset < 4; ++offset) {
    check("walk ints", {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 22}, walk_of<int>({1, 32}, offset));
  }
}

TEST_CASE("a walk through bytes and doubles") {
  for (const size_t offset : {0, 1, 9, 15}) {
    check("walk bytes", {1, 15, 16, 17, 46, 2101}, walk_of<uint8_t>({2, 32}, offset));
  }
  for (const size_t offset : {0, 1}) {
    check("walk doubles", {1, 2, 3, 4, 777}, walk_of<double>({2, 32}, offset));
  }
}

TEST_CASE("a walk of several rounds") {
  check("walk ints", {127, 128, 132, 511, 512, 516, 1100}, walk_of<int>({1, 32}));
  check("walk ints", {7, 1539, 4611, 10'001}, walk_of<int>({3, 96}, 1));
  check_large("walk ints", {200'003}, walk_of<int>({20, 256}, 3));
}

TEST_CASE("the budget of the walk") {
  check_budget("walk ints", "four blocks of 64 threads", 1 << 14, walk_of<int>({4, 64}, 1));
}

// Lane 7 holds 70, 71 and 72.
static Problem triples_at(unsigned distance) {
  std::vector<int> words;
  for (int lane = 0; lane < 32; ++lane) {
    words.insert(words.end(), {10 * lane, 10 * lane + 1, 10 * lane + 2});
  }
  const std::vector<int> expected(words.begin() + 3 * distance, words.end());
  Problem problem;
  problem.call.input("words", share(words));
  problem.call.value("distance", distance);
  problem.call.output<int>("received", words.size());
  problem.note = "this case calls only shuffle_down";
  problem.verify = [=](const Outputs& outputs) {
    expect_all_equal("received", expected, outputs.array<int>("received"));
  };
  return problem;
}

// There is at least one value, whatever the size. All are positive, so a stray 0 is the lowest.
static Problem summary_of(size_t size, Random& random) {
  const auto count = static_cast<unsigned>(std::max<size_t>(size, 1));
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 1);
  if (count > 4) random.shuffle(values);
  Summary expected = {values.front(), values.back(), 1, 1};
  for (unsigned index = 1; index < count; ++index) {
    if (values[index] < values[index - 1]) ++expected.runs;
  }
  Problem problem;
  problem.call.input("values", share(std::move(values)));
  problem.call.value("count", count);
  problem.call.output<Summary>("summary", 1);
  problem.size = count;
  problem.verify = [=](const Outputs& outputs) {
    const auto summary = outputs.value<Summary>("summary");
    expect_equal("summary.first", expected.first, summary.first);
    expect_equal("summary.last", expected.last, summary.last);
    expect_equal("summary.lowest", expected.lowest, summary.lowest);
    expect_equal("summary.runs", expected.runs, summary.runs);
  };
  return problem;
}

TEST_CASE("shuffling a struct of three words") {
  for (const unsigned distance : {1, 2, 5, 16}) check("shuffle", triples_at(distance));
}

TEST_CASE("warp_reduce alone") {
  Random random(1);
  for (size_t count = 1; count <= 32; ++count) {
    check("warp summary", before_the_rest(summary_of(count, random)));
  }
}

TEST_CASE("block_reduce with 1 to 32 warps") {
  check("block summary", {1, 2, 32, 33, 64, 65, 96, 97, 160, 513, 992, 1023, 1024}, summary_of);
  check_large("block summary", {1024}, summary_of);
}

TEST_CASE("the budget of the block's reduction") {
  check_budget("block summary", "a block of 32 warps", 1024, summary_of);
}

static Problem teams_of(size_t size, Random&) {
  constexpr unsigned block_size = 64;
  const auto blocks = static_cast<unsigned>(std::max<size_t>(size, 1));
  Problem problem;
  problem.call.value("blocks", blocks);
  for (const char* name : {"tickets", "told_last", "ones_seen"}) {
    problem.call.output<unsigned>(name, 2);
  }
  problem.call.scratch(mebibyte);
  problem.size = blocks;
  problem.note = "this case calls only is_last_block, in two teams of that many blocks";
  problem.verify = [=](const Outputs& outputs) {
    const auto expect_in_both = [&](const std::string& name, unsigned expected) {
      expect_all_equal(name, std::vector(2, expected), outputs.array<unsigned>(name));
    };
    expect_in_both("told_last", block_size);
    expect_in_both("ones_seen", blocks * block_size);
    expect_in_both("tickets", 0);
  };
  return problem;
}

// All values are positive, so that a stray 0 is the lowest, and a lost one changes the sum.
static Problem tally_of(size_t size, Random& random) {
  const Shared<int> values = share(random.values(std::max<size_t>(size, 1), 1, 999));
  Problem problem;
  problem.call.input("values", values);
  problem.call.value("count", values->size());
  problem.call.output<Tally>("tally", 1);
  problem.call.output<unsigned>("finishes", 1);
  problem.call.scratch(mebibyte + size / 32 * sizeof(Tally));
  problem.size = values->size();
  problem.verify = [=](const Outputs& outputs) {
    expect_equal("calls of finish", 1U, outputs.value<unsigned>("finishes"));
    const auto tally = outputs.value<Tally>("tally");
    expect_equal("tally.sum", std::accumulate(values->begin(), values->end(), 0LL), tally.sum);
    expect_equal("tally.lowest", std::ranges::min(*values), tally.lowest);
    expect_equal("tally.highest", std::ranges::max(*values), tally.highest);
  };
  return problem;
}

TEST_CASE("is_last_block alone") {
  Random unused(0);
  for (const size_t blocks : {1, 2, 3, 9}) {
    check("teams", before_the_rest(teams_of(blocks, unused)));
  }
  check_in_any_block_order("teams", {2, 40}, teams_of);
}

// From 4,097 values on there are more blocks than a block has threads.
TEST_CASE("grid_reduce with few and with many blocks") {
  check("tally", {1, 2, 64, 65, 200, 2049, 4096, 4097, 9001}, tally_of);
  check_in_any_block_order("tally", {4500}, tally_of);
  check_large("tally", {70'001}, tally_of);
}

TEST_CASE("the budget of the last block") { check_budget("tally", "384 blocks", 24'576, tally_of); }
