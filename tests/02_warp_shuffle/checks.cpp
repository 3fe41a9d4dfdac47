// Steps 1 to 3: reductions of one array.
#include "harness/judge/checks.hpp"

#include "problems.hpp"

using namespace course;

using MakeValues = std::function<std::vector<float>(size_t count, Random& random)>;
using Check = void (*)(const std::string& job, const Sizes& sizes, const MakeProblem& make);

// Poses the same values to every job. The minimum gets them negated, so that it too lies where the
// case has put the peak.
static void check_each_job(const Sizes& sizes, const MakeValues& make, Check how = check,
                           Placement placement = {}) {
  how(argmax_job, sizes, [&](size_t count, Random& random) {
    return argmax_of(share(make(count, random)), placement);
  });
  how(maximum_job, sizes, [&](size_t count, Random& random) {
    return maximum_of(share(make(count, random)), placement);
  });
  for (const Operator op : {Operator::max, Operator::min, Operator::sum}) {
    how(reduce_job, sizes, [&](size_t count, Random& random) {
      std::vector<float> values = make(count, random);
      if (op == Operator::min) std::ranges::transform(values, values.begin(), std::negate{});
      return reduction_of(share(std::move(values)), op, placement);
    });
  }
}

// Negative, so that a stray 0 wins and is seen. Small and whole, so that their sum is exact and a
// value that is lost or counted twice is seen too.
static std::vector<float> with_peak_at(size_t index, size_t count, Random& random) {
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(random.between(-50, -2));
  if (index < count) values[index] = -1;
  return values;
}

static std::vector<float> peak_anywhere(size_t count, Random& random) {
  return with_peak_at(random.below(count), count, random);
}

static std::vector<float> peak_last(size_t count, Random& random) {
  return with_peak_at(count - 1, count, random);
}

static std::vector<float> several_peaks(size_t count, Random& random) {
  std::vector<float> values = peak_last(count, random);
  for (int peak = 0; peak < 6 && count > 0; ++peak) values[random.below(count)] = -1;
  return values;
}

TEST_CASE("the worked example") {
  CHECK(reference_reduce(example_values, Operator::max) == 10);
  CHECK(reference_reduce(example_values, Operator::min) == 1);
  CHECK(reference_reduce(example_values, Operator::sum) == 40);
  CHECK(reference_argmax(example_values).index == 1);
  CHECK(reference_argmax(std::vector<float>{3, 8, 8, 1}).index == 1);
  check_each_job({example_values.size()}, [](size_t count, Random&) {
    return std::vector(example_values.begin(), example_values.begin() + count);
  });
}

TEST_CASE("all of one sign, with the answer last") {
  check_each_job(boundary_sizes(8192), peak_last);
}

TEST_CASE("the answer first") {
  check_each_job(few_sizes(),
                 [](size_t count, Random& random) { return with_peak_at(0, count, random); });
}

// Four floats per thread and 33 threads on, so the peak moves by one lane and one warp each time.
TEST_CASE("the answer in each warp of a block") {
  for (size_t index = 0; index < 2048; index += 133) {
    check_each_job(
        {2048}, [=](size_t count, Random& random) { return with_peak_at(index, count, random); });
  }
}

TEST_CASE("ties within a thread, a warp, a block and the grid") {
  check_each_job({2, 3, 7, 33, 257, 1031, 9001, 40'009}, several_peaks);
}

TEST_CASE("fractions of both signs") {
  check_each_job({3, 257},
                 [](size_t count, Random& random) { return random.values(count, -1.0f, 1.0f); });
}

TEST_CASE("zeros, infinities and NaNs") {
  const std::vector<std::vector<float>> palettes = {
      {0.0f, -0.0f}, {-INFINITY}, {1, INFINITY}, {NAN}, {NAN, NAN, -INFINITY}, {NAN, NAN, -2, -5}};
  for (const std::vector<float>& palette : palettes) {
    check_each_job({1, 7, 1031}, [&](size_t count, Random& random) {
      std::vector<float> values(count);
      for (float& value : values) value = palette[random.below(palette.size())];
      return values;
    });
  }
}

TEST_CASE("one number among NaNs") {
  check_each_job({2, 33, 1031}, [](size_t count, Random& random) {
    std::vector<float> values(count, NAN);
    if (count > 1) values[1 + random.below(count - 1)] = -4;
    return values;
  });
}

TEST_CASE("pointers aligned only to a float") {
  for (const size_t offset : {1, 2, 3}) {
    check_each_job({1, 6, 523}, peak_last, check, {.offset = offset});
    check_each_job({2, 8, 522}, several_peaks, check, {.offset = offset});
  }
}

TEST_CASE("several rounds of the grid") {
  check_each_job({65'537}, peak_last);
  check_each_job({200'003}, peak_anywhere);
}

TEST_CASE("blocks in any order") {
  check_each_job({33'001}, several_peaks, check_in_any_block_order);
}

TEST_CASE("a second call on the same scratch") {
  const auto falling_peaks = [](size_t count, Random& random) {
    std::vector<float> values = peak_last(count, random);
    if (count > 0) values.back() = static_cast<float>(count);
    return values;
  };
  check_each_job({20'001, 20'000, 300, 0}, falling_peaks, check_on_same_scratch);
}

// Enough for more blocks than a block has threads. One value in 16 is not 0, so sums stay exact.
TEST_CASE("millions of values") {
  const auto sparse = [](size_t count, Random& random) {
    std::vector<float> values(count);
    for (float& value : values) value = random.below(16) == 0 ? -1.0f : 0.0f;
    values[count - 1 - random.below(4096)] = 1;
    return values;
  };
  check_each_job({(1 << 20) + 1, 528 * 8192 - 1, 20'000'003}, sparse, check_on_gpu);
}

TEST_CASE("more than 2^31 values") {
  const size_t count = (size_t{1} << 31) + 1003;
  const size_t peak = count - 500;
  const auto input = [&] {
    Call call;
    call.repeated_input<float>("values", share(std::vector(1 << 20, -2.0f)), count,
                               {{peak, -1.0f}, {peak + 1, -1.0f}});
    return call;
  };
  check_on_gpu(reduce_job, {count}, [&](size_t, Random&) {
    return expecting_reduction(input(), count, Operator::max, -1, 0);
  });
  check_on_gpu(argmax_job, {count},
               [&](size_t, Random&) { return expecting_argmax(input(), count, {-1, peak}); });
  check_on_gpu(maximum_job, {count},
               [&](size_t, Random&) { return expecting_maximum(input(), count, -1); });
}

TEST_CASE("the budget") {
  const auto values = [](size_t count, Random& random) { return share(peak_last(count, random)); };
  check_budget(reduce_job, "random values", 1 << 17, [&](size_t count, Random& random) {
    return reduction_of(values(count, random), Operator::max);
  });
  check_budget(argmax_job, "random values", 1 << 17,
               [&](size_t count, Random& random) { return argmax_of(values(count, random)); });
  check_budget(maximum_job, "random values", 1 << 17,
               [&](size_t count, Random& random) { return maximum_of(values(count, random)); });
}
