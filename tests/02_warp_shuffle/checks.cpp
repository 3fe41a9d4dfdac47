#include "harness/judge/checks.hpp"

#include "harness/judge/values.hpp"
#include "problems.hpp"

using namespace course;

// The minimum gets the values negated, so that it too lies where the case has put the peak.
static MakeProblem reduced(Operator op, const MakeValues<float>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    std::vector<float> values = make(count, random);
    if (op == Operator::min) std::ranges::transform(values, values.begin(), std::negate{});
    return reduction_of(share(std::move(values)), op, placement);
  };
}

static MakeProblem posed(Problem (*pose)(const Floats&, Placement), const MakeValues<float>& make,
                         Placement placement = {}) {
  return [=](size_t count, Random& random) { return pose(share(make(count, random)), placement); };
}

// The jobs of steps 1 to 3, which take one array.
static void check_each_job(const Sizes& sizes, const MakeValues<float>& make, Check how = check,
                           Placement placement = {}) {
  how(argmax_job, sizes, posed(argmax_of, make, placement));
  how(maximum_job, sizes, posed(maximum_of, make, placement));
  for (const Operator op : {Operator::max, Operator::min, Operator::sum}) {
    how(reduce_job, sizes, reduced(op, make, placement));
  }
}

// Negative, so that a stray 0 wins and is seen. Small and whole, so that their sum is exact and a
// value that is lost or counted twice is seen too.
static MakeValues<float> peaks(const std::vector<Place>& places) {
  return planted<float>(-1, places, [](size_t count, Random& random) {
    const std::vector<int> whole = random.values(count, -50, -2);
    return std::vector<float>(whole.begin(), whole.end());
  });
}

static MakeValues<float> several_peaks() {
  return peaks({anywhere, anywhere, anywhere, anywhere, anywhere, anywhere, at_end});
}

// The arrays differ at `place`, and after it at every `gap`th element, in the other direction.
static MakeProblem differing(const Place& place, size_t gap = 1, Placement left_placement = {},
                             Placement right_placement = {}) {
  return [=](size_t count, Random& random) {
    const size_t first = place(count, random);
    const std::vector<float> left = random.values(count, -100.0f, 100.0f);
    std::vector<float> right = left;
    const float change = random.below(2) == 0 ? -1 : 1;
    for (size_t index = first; index < count; index += gap) {
      right[index] += index == first ? change : -change;
    }
    return comparison_of(share(left), share(std::move(right)), left_placement, right_placement);
  };
}

static MakeProblem equal_arrays() { return differing(at(no_index)); }
static MakeProblem differing_often() { return differing(in_first_half, 3); }

TEST_CASE("the worked example") {
  CHECK(reference_reduce(example_values, Operator::max) == 10);
  CHECK(reference_reduce(example_values, Operator::min) == 1);
  CHECK(reference_reduce(example_values, Operator::sum) == 40);
  CHECK(reference_argmax(example_values).index == 1);
  CHECK(reference_argmax(std::vector<float>{3, 8, 8, 1}).index == 1);
  CHECK(reference_compare(example_values, example_other).index == 3);
  CHECK(reference_compare(example_values, example_other).sign == 1);
  check_each_job({example_values.size()}, [](size_t count, Random&) {
    return std::vector(example_values.begin(), example_values.begin() + count);
  });
  check(compare_job, comparison_of(share(example_values), share(example_other)));
}

TEST_CASE("all of one sign, with the answer last") {
  check_each_job(boundary_sizes(8192), peaks({at_end}));
}

TEST_CASE("the answer first") { check_each_job(few_sizes(), peaks({at(0)})); }

// Four floats per thread and 33 threads on, so the peak moves by one lane and one warp each time.
TEST_CASE("the answer in each part of a block") {
  for (size_t index = 0; index < 2048; index += 133) check_each_job({2048}, peaks({at(index)}));
}

TEST_CASE("the answer in several places") {
  check_each_job({2, 3, 7, 33, 257, 1031, 9001, 40'009}, several_peaks());
}

TEST_CASE("values on both sides of 0") { check_each_job({3, 257}, uniform(-1.0f, 1.0f)); }

TEST_CASE("equal arrays") { check(compare_job, boundary_sizes(1024), equal_arrays()); }

TEST_CASE("a difference in the last place") {
  check(compare_job, boundary_sizes(4096), differing(at_end));
}

TEST_CASE("a difference in each lane") {
  for (size_t lane = 0; lane < 32; ++lane) check(compare_job, {100}, differing(at(lane), 33));
}

TEST_CASE("many differences") { check(compare_job, few_sizes(), differing_often()); }

TEST_CASE("ties, infinities and NaNs" * edge_cases) {
  const std::vector<std::vector<float>> palettes = {
      {0.0f, -0.0f}, {-INFINITY}, {1, INFINITY}, {NAN}, {NAN, NAN, -INFINITY}, {NAN, NAN, -2, -5}};
  for (const auto& palette : palettes) check_each_job({1, 7, 1031}, drawn_from(palette));

  const std::vector<std::pair<float, float>> pairs = {
      {0.0f, -0.0f},   {NAN, -NAN}, {INFINITY, INFINITY},           {NAN, INFINITY}, {1, NAN},
      {-INFINITY, -1}, {-1, -2},    {1, std::nextafter(1.0f, 2.0f)}};
  for (const auto& [left, right] : pairs) {
    check(compare_job, comparison_of(share<float>({5, left, 7}), share<float>({5, right, 7})));
  }
  CHECK(reference_compare(std::vector{0.0f, NAN}, std::vector{-0.0f, NAN}).index == no_index);
  CHECK(reference_compare(std::vector{NAN}, std::vector{INFINITY}).sign == 1);
}

TEST_CASE("mostly NaNs" * edge_cases) {
  check_each_job({2, 33, 1031}, planted(-4.0f, {after_first}, all_equal(NAN)));
}

TEST_CASE("pointers aligned only to their element") {
  for (const Placement placement : misalignments) {
    check_each_job({1, 6, 523}, peaks({at_end}), check, placement);
    check_each_job({2, 8, 522}, several_peaks(), check, placement);
    check(compare_job, {1, 6, 523},
          differing(at_end, 1, placement, {.offset = 3 - placement.offset}));
  }
}

TEST_CASE("several rounds of the grid") {
  check_each_job({65'537}, peaks({at_end}));
  check_each_job({200'003}, peaks({anywhere}));
  check(compare_job, {50'021}, differing(at_end));
}

TEST_CASE("blocks in any order") {
  check_each_job({33'001}, several_peaks(), check_in_any_block_order);
  check_in_any_block_order(compare_job, {3001, 20'011}, differing_often());
}

TEST_CASE("a second call on the same scratch") {
  const auto falling_peaks = [](size_t count, Random& random) {
    std::vector<float> values = peaks({})(count, random);
    if (count > 0) values.back() = static_cast<float>(count);
    return values;
  };
  check_each_job({20'001, 20'000, 300, 0}, falling_peaks, check_on_same_scratch);
  check_on_same_scratch(compare_job, {2001, 2000, 301, 0}, [](size_t count, Random& random) {
    return (count % 2 == 1 ? differing_often() : equal_arrays())(count, random);
  });
}

// One value in 16 is not 0, so sums stay exact.
static std::vector<float> sparse(size_t count, Random& random) {
  std::vector<float> values(count);
  for (float& value : values) value = random.below(16) == 0 ? -1.0f : 0.0f;
  if (count > 0) values[count - 1 - random.below(std::min<size_t>(count, 4096))] = 1;
  return values;
}

// Enough for more blocks than a block has threads.
TEST_CASE("a full-size card") {
  const auto peak_at = [](const Place& place) {
    return planted(1.0f, {place}, uniform(-1e-3f, 0.0f));
  };
  for (const auto& [size, place] :
       {std::pair<size_t, Place>{1 << 22, at_end}, {whole_rounds, at_end}, {5'000'011, anywhere}}) {
    check_large(argmax_job, {size}, posed(argmax_of, peak_at(place)));
    check_large(maximum_job, {size}, posed(maximum_of, peak_at(place)));
    check_large(compare_job, {size / 4}, differing(place));
  }
  check_large(reduce_job, {whole_rounds}, reduced(Operator::max, peak_at(at_end)));
  check_large(reduce_job, {whole_rounds + 4099}, reduced(Operator::sum, sparse));
}

TEST_CASE("millions of elements") {
  check_each_job({(1 << 20) + 1, 528 * 8192 - 1, 20'000'003}, sparse, check_on_gpu);
  check_on_gpu(compare_job, {10'000'019}, differing(at_end));
  check_on_gpu(compare_job, {10'000'019}, differing_often());
}

TEST_CASE("more than 2^31 elements") {
  const size_t count = above_2_to_31;
  const size_t peak = count - 500;
  const auto input = [&](const std::string& name, float first_peak, Call call = {}) {
    call.repeated_input<float>(name, share(std::vector(1 << 20, -2.0f)), count,
                               {{peak, first_peak}, {peak + 1, -1.0f}});
    return call;
  };
  check_on_gpu(reduce_job, {count}, [&](size_t, Random&) {
    return expecting_reduction(input("values", -1), count, Operator::max, -1, 0);
  });
  check_on_gpu(argmax_job, {count}, [&](size_t, Random&) {
    return expecting_argmax(input("values", -1), count, {-1, peak});
  });
  check_on_gpu(maximum_job, {count},
               [&](size_t, Random&) { return expecting_maximum(input("values", -1), count, -1); });
  check_on_gpu(compare_job, {count}, [&](size_t, Random&) {
    return expecting_difference(input("right", -3, input("left", -1)), count, {peak, 1});
  });
}

TEST_CASE("the budget") {
  check_budget(reduce_job, "random values", 1 << 17, reduced(Operator::max, peaks({at_end})));
  check_budget(argmax_job, "random values", 1 << 17, posed(argmax_of, peaks({at_end})));
  check_budget(maximum_job, "random values", 1 << 17, posed(maximum_of, peaks({at_end})));
  check_budget(compare_job, "equal arrays", 1 << 16, equal_arrays());
  check_budget(compare_job, "arrays that differ everywhere", 1 << 16, differing(at(0)));

  const std::string card = "a full-size card";
  check_named_budget(reduce_job, card, Card::full, 1 << 18,
                     reduced(Operator::max, peaks({at_end})));
  check_named_budget(argmax_job, card, Card::full, 1 << 18, posed(argmax_of, peaks({at_end})));
  check_named_budget(maximum_job, card, Card::full, 1 << 18, posed(maximum_of, peaks({at_end})));
  check_named_budget(compare_job, card, Card::full, 1 << 17, equal_arrays());
  check_named_budget(argmax_job, "a long input", Card::small, 1 << 19,
                     posed(argmax_of, peaks({at_end})));
}
