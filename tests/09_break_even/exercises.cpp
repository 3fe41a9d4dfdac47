// The cases of the closing exercises, each after its CPU reference.
#include "exercises.hpp"

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"
#include "problems.hpp"

using namespace course;

static const std::string alarms_job = "alarms";
static const std::string scaling_job = "scale lists";
static const std::string averages_job = "moving average";

// Small, so that a small input is already more than the scratch memory holds.
constexpr size_t spare_scratch = size_t{64} * 1024;

static const MakeValues<float> signed_values = uniform(-10.0f, 10.0f);

static Problem alarms_of(std::vector<float> readings, size_t chunk_size, float limit,
                         size_t offset = 0) {
  const unsigned long long expected =
      std::ranges::count_if(readings, [=](float reading) { return reading > limit; });
  const Placement pinned{.offset = offset, .pinned = true};
  Problem problem;
  problem.size = readings.size();
  problem.call.input("readings", share(std::move(readings)), pinned);
  problem.call.value("count", problem.size);
  problem.call.value("chunk_size", chunk_size);
  problem.call.value("limit", limit);
  problem.call.output<unsigned long long>("alarms", 1, pinned);
  problem.call.scratch(4 * chunk_size * sizeof(float) + spare_scratch);
  problem.verify = [expected](const Outputs& outputs) {
    expect_equal("alarms", expected, outputs.value<unsigned long long>("alarms"));
  };
  return problem;
}

static MakeProblem readings_in(size_t chunk_size, size_t offset = 0) {
  return [=](size_t count, Random& random) {
    return alarms_of(signed_values(count, random), chunk_size, -5, offset);
  };
}

TEST_CASE("none to many chunks of readings") {
  check(alarms_job, {0, 1, 3, 4, 5, 8, 9, 13, 41}, readings_in(4));
  check(alarms_job, {7}, readings_in(1));
}

TEST_CASE("the readings of the lesson") { check(alarms_job, alarms_of(example_elements, 4, 4)); }

TEST_CASE("readings at the limit, infinities and NaNs" * edge_cases) {
  check(alarms_job, alarms_of({2, NAN, INFINITY, 3, -INFINITY, 2, 2, 3, NAN, 3}, 4, 2));
}

TEST_CASE("readings aligned only to their element") {
  check(alarms_job, {522}, readings_in(101, 1));
}

TEST_CASE("more readings than the scratch memory holds, with blocks in any order") {
  check_in_any_block_order(alarms_job, {60'013}, readings_in(5003));
}

TEST_CASE("more readings on the same scratch") {
  check_on_same_scratch(alarms_job, {1000, 150, 0}, readings_in(100));
}

TEST_CASE("millions of readings") {
  check_large(alarms_job, {2'000'003}, readings_in(600'011));
  check_on_gpu(alarms_job, {30'000'001}, readings_in(usual_chunk_size));
}

TEST_CASE("the budget of the alarms") {
  check_budget(alarms_job, "eight chunks", 1 << 17, readings_in(1 << 14));
}

static Problem scaling_of(std::vector<float> values, std::vector<size_t> offsets,
                          Placement placement = {}) {
  const size_t lists = offsets.size() - 1;
  std::vector<float> expected = values;
  for (size_t list = 0; list < lists; ++list) {
    const auto elements = std::span(expected).first(offsets[list + 1]).subspan(offsets[list]);
    float peak = 0;
    for (const float value : elements) peak = std::max(peak, std::abs(value));
    for (float& value : elements) value = peak > 0 ? value / peak : 0;
  }
  Problem problem;
  problem.size = values.size();
  problem.call.input("values", share(std::move(values)), placement);
  problem.call.input("offsets", share(std::move(offsets)), placement);
  problem.call.value("lists", lists);
  problem.call.output<float>("scaled", problem.size, placement);
  problem.call.scratch(lists * sizeof(float) + mebibyte);
  problem.verify = [expected = share(std::move(expected))](const Outputs& outputs) {
    // Multiplying by the reciprocal rounds twice, and the reference rounds once.
    expect_all_near("scaled", *expected, outputs.array<float>("scaled"), [&](size_t index) {
      return sum_tolerance<float>(4, std::abs((*expected)[index]));
    });
  };
  return problem;
}

static MakeProblem lists_of(const MakeValues<size_t>& lengths,
                            const MakeValues<float>& make = signed_values,
                            Placement placement = {}) {
  return [=](size_t lists, Random& random) {
    const std::vector<size_t> offsets = offsets_of(lengths(lists, random));
    return scaling_of(make(offsets.back(), random), offsets, placement);
  };
}

static MakeValues<size_t> up_to(size_t longest) { return uniform<size_t>(0, longest); }

TEST_CASE("the lists of the lesson") {
  check(scaling_job, scaling_of({2, -4, 0, 0, 1, 8, -2}, {0, 2, 2, 4, 7}));
}

TEST_CASE("none to many short lists") {
  check(scaling_job, {0, 1, 2, 3, 4, 5, 33}, lists_of(up_to(5)));
}

TEST_CASE("lists of about a warp, about a block, and far more") {
  for (const size_t length : {31, 32, 33, 129, 1025, 5003}) {
    check(scaling_job, {2},
          lists_of(all_equal(length), planted(-20.0f, {at(0), at_end}, signed_values)));
  }
}

TEST_CASE("empty lists, lists of zeros, and small peaks") {
  check(scaling_job, {1, 9}, lists_of(up_to(0)));
  check(scaling_job, {9, 40}, lists_of(up_to(3), drawn_from<float>({0, 0, 0.25f, -1e-20f})));
}

TEST_CASE("lists aligned only to their element") {
  for (const Placement placement : misalignments) {
    check(scaling_job, {7}, lists_of(up_to(70), signed_values, placement));
  }
}

TEST_CASE("several rounds of lists, with blocks in any order") {
  check_in_any_block_order(scaling_job, {151}, lists_of(up_to(200)));
}

TEST_CASE("more lists on the same scratch") {
  check_on_same_scratch(scaling_job, {40, 9, 0}, lists_of(up_to(40)));
}

TEST_CASE("lists for a full-size card") {
  check_large(scaling_job, {2503}, lists_of(up_to(100)));
  check_on_gpu(scaling_job, {100'003}, lists_of(up_to(300)));
}

TEST_CASE("the budget of the scaling") {
  check_budget(scaling_job, "256 lists", 256, lists_of(uniform<size_t>(50, 250)));
}

static Problem averages_of(std::vector<float> values, unsigned window, size_t chunk_size,
                           size_t offset = 0) {
  std::vector<float> expected(values.size());
  std::vector<float> tolerances(values.size());
  for (size_t index = 0; index < values.size(); ++index) {
    const size_t terms = std::min<size_t>(index + 1, window);
    double sum = 0;
    double magnitude = 0;
    for (size_t back = 0; back < terms; ++back) {
      sum += values[index - back];
      magnitude += std::abs(values[index - back]);
    }
    // A rounding for each term, and a few for the division and for the reference.
    const auto divisor = static_cast<double>(terms);
    expected[index] = static_cast<float>(sum / divisor);
    tolerances[index] = static_cast<float>(sum_tolerance<float>(divisor + 3, magnitude / divisor));
  }
  const Placement pinned{.offset = offset, .pinned = true};
  Problem problem;
  problem.size = values.size();
  problem.call.input("values", share(std::move(values)), pinned);
  problem.call.value("count", problem.size);
  problem.call.value("window", window);
  problem.call.value("chunk_size", chunk_size);
  problem.call.output<float>("averages", problem.size, pinned);
  problem.call.scratch(8 * (chunk_size + largest_window) * sizeof(float) + spare_scratch);
  problem.verify = [expected = share(std::move(expected)),
                    tolerances = share(std::move(tolerances))](const Outputs& outputs) {
    expect_all_near("averages", *expected, outputs.array<float>("averages"),
                    [&](size_t index) { return (*tolerances)[index]; });
  };
  return problem;
}

static MakeProblem windows_of(unsigned window, size_t chunk_size, size_t offset = 0) {
  return [=](size_t count, Random& random) {
    return averages_of(signed_values(count, random), window, chunk_size, offset);
  };
}

TEST_CASE("the averages of the lesson") {
  check(averages_job, averages_of({2, 4, 6, 2, 7, 0, 5, 1, 9}, 3, 4));
}

TEST_CASE("none to many chunks of averages") {
  check(averages_job, {0, 1, 2, 3, 4, 5, 8, 9, 13, 17, 41}, windows_of(3, 4));
}

// At 256 floats, no padding hides a buffer that has no room for the values before its chunk.
TEST_CASE("the smallest and the largest window") {
  for (const unsigned window : {1u, 2u, largest_window}) {
    check(averages_job, {31, 32, 33, 255, 256, 257, 1031}, windows_of(window, 256));
  }
}

TEST_CASE("a window that reaches over several chunks") {
  check(averages_job, {7}, windows_of(3, 1));
  check(averages_job, {71}, windows_of(largest_window, 5));
}

TEST_CASE("averages aligned only to their element") {
  for (const Placement placement : misalignments) {
    check(averages_job, {1, 522}, windows_of(5, 101, placement.offset));
  }
}

TEST_CASE("more averages than the scratch memory holds") {
  check(averages_job, {30'011}, windows_of(2, 1025));
}

TEST_CASE("chunks of several rounds, with blocks in any order") {
  check_in_any_block_order(averages_job, {12'007}, windows_of(2, 5003));
}

TEST_CASE("more averages on the same scratch") {
  check_on_same_scratch(averages_job, {1000, 150, 0}, windows_of(7, 100));
}

TEST_CASE("averages for a full-size card") {
  check_large(averages_job, {700'001}, windows_of(4, 300'007));
  check_on_gpu(averages_job, {20'000'003}, windows_of(9, usual_chunk_size));
}

TEST_CASE("the budget of the averages") {
  check_budget(averages_job, "eight chunks", 1 << 15, windows_of(8, 1 << 12));
}
