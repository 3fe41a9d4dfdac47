#include "harness/judge/checks.hpp"

#include "harness/judge/values.hpp"
#include "problems.hpp"

using namespace course;

static const MakeValues<float> fractions = uniform(-10.0f, 10.0f);

static MakeProblem strided(Selection selection, const MakeValues<float>& make = fractions,
                           Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return strided_sum_of(share(make(count, random)), selection, placement);
  };
}

// Step 1's job, and the others' both with and without a stride.
static void check_each_job(const Sizes& sizes, float threshold, const MakeValues<float>& make,
                           Check how = check, Placement placement = {}) {
  how(sum_above_job, sizes, [&](size_t count, Random& random) {
    return sum_above_of(share(make(count, random)), threshold, placement);
  });
  how(strided_sum_job, sizes, strided({0, 1, threshold}, make, placement));
  how(strided_sum_job, sizes, strided({0, 3, threshold}, make, placement));
}

TEST_CASE("the worked example") {
  CHECK(reference_sum(example_values, {.threshold = 4}).sum == 35);
  CHECK(reference_sum(example_values, example_selection).sum == 27);
  check(sum_above_job, sum_above_of(share(example_values), 4));
  check(strided_sum_job, strided_sum_of(share(example_values), example_selection));
}

// Where float is not enough: from 2^24 on, adding 1 to a float changes nothing.
TEST_CASE("ones after 2^24") {
  check_each_job({2, 4, 1031, 40'009}, 0, planted(0x1p24f, {at(0)}, all_equal(1.0f)));
}

TEST_CASE("every value kept") { check_each_job(boundary_sizes(8192), -INFINITY, fractions); }

TEST_CASE("some values kept, and none") {
  for (const float threshold : {-5.0f, 2.5f, 10.0f}) {
    check_each_job(few_sizes(), threshold, fractions);
  }
}

TEST_CASE("offsets and strides") {
  constexpr size_t huge = (size_t{1} << 32) + 1;  // 1 if it is cut to 32 bits
  const std::vector<std::pair<size_t, size_t>> offsets_and_strides = {
      {1, 1},  {6, 1},    {0, 2},    {1, 2},    {5, 2},   {7, 3},
      {3, 32}, {1030, 7}, {2, 1028}, {huge, 1}, {2, huge}};
  for (const auto& [offset, stride] : offsets_and_strides) {
    check(strided_sum_job, few_sizes(), strided({offset, stride, -8}));
  }
}

// The ties are with the threshold, and the last palette's sum is beyond a float.
TEST_CASE("ties, infinities and NaNs" * edge_cases) {
  const std::vector<std::vector<float>> palettes = {
      {2, 3, std::nextafter(2.0f, 3.0f)}, {NAN, 3}, {-INFINITY, 3}, {INFINITY, 3}, {3e38f}};
  for (const auto& palette : palettes) check_each_job({1, 7, 257}, 2, drawn_from(palette));
}

TEST_CASE("pointers aligned only to their element") {
  for (const Placement placement : misalignments) {
    check_each_job({1, 2, 5, 8, 523}, -INFINITY, fractions, check, placement);
  }
}

TEST_CASE("several rounds of the grid") { check_each_job({65'537, 200'003}, -8, fractions); }

TEST_CASE("blocks in any order") {
  check_each_job({60'013}, -8, fractions, check_in_any_block_order);
}

TEST_CASE("a second call on the same scratch") {
  check_each_job({30'001, 30'000, 300, 0}, -8, fractions, check_on_same_scratch);
}

TEST_CASE("a full-size card") { check_each_job({whole_rounds + 4099}, -8, fractions, check_large); }

TEST_CASE("millions of elements") {
  check_each_job({1 << 25}, 0, all_equal(1.0f), check_on_gpu);
  check_each_job({20'000'003}, -8, fractions, check_on_gpu);
}

TEST_CASE("more than 2^31 elements") {
  for (const size_t stride : {1, 3}) {
    check_on_gpu(strided_sum_job, {above_2_to_31}, [=](size_t count, Random&) {
      const size_t visited = (count + stride - 1) / stride;
      const size_t last = (visited - 1) * stride;
      Call call;
      call.repeated_input<float>("values", share(std::vector(1 << 20, 1.0f)), count,
                                 {{last, 1e6f}});
      const double sum = static_cast<double>(visited - 1) + 1e6;
      // Whole numbers this small add up exactly, so there is no magnitude to allow for.
      return expecting_strided_sum(std::move(call), count, {0, stride, 0}, {sum, 0, visited});
    });
  }
}

TEST_CASE("the budget") {
  estimate_on(sum_above_job, [](size_t count, Random& random) {
    return sum_above_of(share(random.values(count, -1.0f, 1.0f)), 0);
  });
  for (const size_t stride : {1, 2, 32}) {
    check_budget(strided_sum_job, fmt::format("stride {}", stride), 1 << 17,
                 strided({0, stride, 0}));
  }
  check_named_budget(strided_sum_job, "a full-size card", Card::full, 1 << 18, strided({0, 1, 0}));
  check_named_budget(strided_sum_job, "stride 2 on a full-size card", Card::full, 1 << 19,
                     strided({0, 2, 0}));
}
