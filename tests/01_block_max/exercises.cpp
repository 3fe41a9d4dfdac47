#include <numeric>

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"

using namespace course;

static const std::string balance_job = "balance";
static const std::string jump_job = "jump";
static const std::string two_largest_job = "two largest";

// Completes a call that has its input: each exercise takes a count, an output and scratch memory.
template <typename T>
static Problem exercise(Call call, size_t count, const std::string& output,
                        const std::vector<T>& expected) {
  Problem problem;
  problem.call = std::move(call);
  problem.call.value("count", count);
  problem.call.output<T>(output, expected.size(), problem.call.arguments.front().placement);
  problem.call.scratch(2 * count * sizeof(T) + mebibyte);
  problem.size = count;
  problem.verify = [=](const Outputs& outputs) {
    if (expected.size() == 1) return expect_equal(output, expected[0], outputs.value<T>(output));
    expect_all_equal(output, expected, outputs.array<T>(output));
  };
  return problem;
}

static MakeProblem balance_of(const MakeValues<long long>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const Shared<long long> cents = share(make(count, random));
    Call call;
    call.input("cents", cents, placement);
    return exercise<long long>(std::move(call), count, "balance",
                               {std::accumulate(cents->begin(), cents->end(), 0LL)});
  };
}

// 1, 10, 100 and so on, so that the digits of a small sum show which entries it has.
static std::vector<long long> powers_of_ten(size_t count, Random&) {
  std::vector<long long> cents(count, 1);
  for (size_t index = 0; index < count; ++index) {
    if (index % 12 != 0) cents[index] = 10 * cents[index - 1];
  }
  return cents;
}

TEST_CASE("amounts of 1, 10, 100 and so on") {
  check(balance_job, boundary_sizes(1024), balance_of(powers_of_ten));
}

TEST_CASE("amounts of both signs, above 32 bits") {
  const auto amounts = uniform(-(1LL << 40), 1LL << 40);
  check(balance_job, few_sizes(), balance_of(amounts, {.offset = 1}));
  check_in_any_block_order(balance_job, {3001}, balance_of(amounts));
  check_on_same_scratch(balance_job, {3001, 300, 0}, balance_of(amounts));
  check_large(balance_job, {(1 << 20) + 1}, balance_of(amounts));
}

TEST_CASE("the budget of the balance") {
  check_budget(balance_job, "random amounts", 1 << 15, balance_of(uniform(-999LL, 999LL)));
}

static MakeProblem jump_in(const MakeValues<float>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const Shared<float> samples = share(make(count, random));
    float largest = 0;
    std::string note;
    for (size_t index = 1; index < count; ++index) {
      const float jump = std::abs((*samples)[index] - (*samples)[index - 1]);
      if (jump <= largest) continue;
      largest = jump;
      note = fmt::format("the largest jump is from index {} to {}", index - 1, index);
    }
    Call call;
    call.input("samples", samples, placement);
    Problem problem = exercise<float>(std::move(call), count, "jump", {largest});
    problem.note = note;
    return problem;
  };
}

// Noise far from 0, so that a jump to padding is seen. From `place` on it lies higher or lower.
static MakeValues<float> level_change(const Place& place) {
  return [=](size_t count, Random& random) {
    std::vector<float> samples = random.values(count, 500.0f, 501.0f);
    const float change = random.below(2) == 0 ? -50 : 50;
    for (size_t index = place(count, random); index < count; ++index) samples[index] += change;
    return samples;
  };
}

TEST_CASE("a jump at either end") {
  check(jump_job, boundary_sizes(4096), jump_in(level_change(at_end)));
  check(jump_job, few_sizes(), jump_in(level_change(at(1))));
  check(jump_job, few_sizes(), jump_in(all_equal(-7.0f)));
}

// A vector, a warp and a block each end just before a power of two.
TEST_CASE("a jump where two shares meet") {
  for (size_t index = 2; index <= 8192; index *= 2) {
    check(jump_job, {index + 9}, jump_in(level_change(at(index))));
  }
}

TEST_CASE("a jump anywhere") {
  for (size_t index = 3; index < 512; index += 23) {
    check(jump_job, {512}, jump_in(level_change(at(index))));
  }
  const MakeProblem jump = jump_in(level_change(after_first));
  check(jump_job, {40'009}, jump);
  check_in_any_block_order(jump_job, {9001}, jump);
  check_on_same_scratch(jump_job, {9001, 300, 1, 0}, jump);
}

TEST_CASE("samples aligned only to a float") {
  for (const Placement placement : misalignments) {
    for (const Place& place : {at(1), at(4 - placement.offset), from_end(1), from_end(3)}) {
      check(jump_job, {2, 5, 8, 522}, jump_in(level_change(place), placement));
    }
  }
}

TEST_CASE("samples for a full-size card") {
  check_large(jump_job, {2'000'003}, jump_in(level_change(at_end)));
  check_on_gpu(jump_job, {30'000'001}, jump_in(level_change(after_first)));
}

TEST_CASE("the budget of the jump") {
  const MakeProblem jump = jump_in(level_change(after_first));
  check_budget(jump_job, "random samples", 1 << 17, jump);
  check_named_budget(jump_job, "a full-size card", Card::full, 1 << 17, jump);
}

static MakeProblem top_of(const MakeValues<float>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const Shared<float> values = share(make(count, random));
    std::vector<float> top = {-INFINITY, -INFINITY};
    size_t indices[2] = {};
    for (size_t index = 0; index < count; ++index) {
      if (!((*values)[index] > top[1])) continue;
      top[1] = (*values)[index];
      indices[1] = index;
      if (top[1] <= top[0]) continue;
      std::swap(top[0], top[1]);
      std::swap(indices[0], indices[1]);
    }
    Call call;
    call.input("values", values, placement);
    Problem problem = exercise(std::move(call), count, "top", top);
    if (top[1] > -INFINITY) {
      problem.note = fmt::format("they are at indices {} and {}", indices[0], indices[1]);
    }
    return problem;
  };
}

// Negative, so that a 0 that comes from padding wins and is seen.
static MakeValues<float> two_peaks(const Place& first, const Place& second) {
  return planted(-1.0f, {first}, planted(-2.0f, {second}, uniform(-1000.0f, -3.0f)));
}

TEST_CASE("the lesson's example of the two largest") {
  Random unused(0);
  const auto example = [](size_t, Random&) { return std::vector<float>{3, 10, 1, 9, 2, 8, 3, 4}; };
  check(two_largest_job, top_of(example)(8, unused));
}

TEST_CASE("the two largest at the ends") {
  check(two_largest_job, boundary_sizes(4096), top_of(two_peaks(at(0), at_end)));
  check(two_largest_job, few_sizes(), top_of(two_peaks(at_end, from_end(2))));
}

// So they meet in one vector, at each level of a tree, in one thread's loop, or in the last phase.
TEST_CASE("the two largest a power of two apart") {
  for (size_t distance = 1; distance <= 4096; distance *= 2) {
    check(two_largest_job, {distance + 200}, top_of(two_peaks(at(5), at(5 + distance))));
    check(two_largest_job, {distance + 200}, top_of(two_peaks(from_end(1), at(199))));
  }
}

TEST_CASE("a largest value that occurs twice") {
  check(two_largest_job, {2, 3, 33, 1031, 9001},
        top_of(planted(-1.0f, {in_first_half, at_end}, uniform(-1000.0f, -3.0f))));
}

TEST_CASE("infinities and NaNs among the two largest" * edge_cases) {
  const std::vector<std::vector<float>> palettes = {
      {NAN}, {-INFINITY, -3e38f}, {1, INFINITY}, {NAN, NAN, NAN, -2, -5}};
  for (const auto& palette : palettes) {
    check(two_largest_job, {1, 2, 7, 1031}, top_of(drawn_from(palette)));
  }
  for (const Place& place : {at(0), from_end(1)}) {
    check(two_largest_job, {2, 33, 1031}, top_of(planted(-4.0f, {place}, all_equal(NAN))));
  }
}

TEST_CASE("the two largest of values aligned only to a float") {
  for (const Placement placement : misalignments) {
    check(two_largest_job, {1, 2, 3, 5, 8, 522}, top_of(two_peaks(at(0), at_end), placement));
    check(two_largest_job, {4, 6, 7, 523}, top_of(two_peaks(from_end(2), at(1)), placement));
  }
}

TEST_CASE("the two largest anywhere") {
  const MakeProblem top = top_of(two_peaks(anywhere, anywhere));
  check(two_largest_job, {331, 1543, 70'001}, top);
  check_in_any_block_order(two_largest_job, {9001}, top);
  check_on_same_scratch(two_largest_job, {9001, 300, 1, 0}, top);
}

TEST_CASE("the two largest on a full-size card") {
  check_large(two_largest_job, {2'000'003}, top_of(two_peaks(anywhere, at_end)));
  check_on_gpu(two_largest_job, {30'000'001}, top_of(two_peaks(at_end, anywhere)));
  check_on_gpu(two_largest_job, {above_2_to_31}, [](size_t count, Random& random) {
    Call call;
    call.repeated_input<float>("values", share(random.values(1 << 20, -1000.0f, -3.0f)), count,
                               {{7, -1.0f}, {count - 500, -2.0f}});
    return exercise<float>(std::move(call), count, "top", {-1, -2});
  });
}

TEST_CASE("the budget of the two largest") {
  const MakeProblem top = top_of(two_peaks(anywhere, anywhere));
  check_budget(two_largest_job, "random values", 1 << 15, top);
  check_named_budget(two_largest_job, "a full-size card", Card::full, 1 << 17, top);
}
