// Steps 12.1 to 12.3, which work on the rows of one matrix. attention.cpp has the other steps.
#include "harness/judge/checks.hpp"

#include <cfloat>

#include "harness/judge/values.hpp"
#include "problems.hpp"
#include "reference.hpp"
#include "rows.hpp"

using namespace course;

// A size is a number of columns.
static MakeProblem softmax_in(size_t rows, const MakeValues<float>& make, Placement input = {},
                              Placement output = {}) {
  return [=](size_t columns, Random& random) {
    return softmax_of({draw_rows(rows, columns, make, random), rows, columns, 1, input, output});
  };
}

static Problem with_random_gains(Rows matrix, Random& random, float epsilon = 1e-5f) {
  std::vector<float> gains = random.values(matrix.columns, -2.0f, 2.0f);
  std::vector<float> biases = random.values(matrix.columns, -1.0f, 1.0f);
  return layer_norm_of(std::move(matrix), std::move(gains), std::move(biases), epsilon);
}

static MakeProblem layer_norm_in(size_t rows, const MakeValues<float>& make, Placement input = {},
                                 Placement output = {}) {
  return [=](size_t columns, Random& random) {
    return with_random_gains(
        {draw_rows(rows, columns, make, random), rows, columns, 1, input, output}, random);
  };
}

static void check_both_jobs(Check how, const Sizes& columns, size_t rows,
                            const MakeValues<float>& make, Placement input = {},
                            Placement output = {}) {
  how(softmax_job, columns, softmax_in(rows, make, input, output));
  how(layer_norm_job, columns, layer_norm_in(rows, make, input, output));
}

static const Sizes short_and_long = {1, 2, 3, 33, 257, 1031, 33'001};

TEST_CASE("the worked example") {
  const std::vector<double> weights = reference_softmax(std::vector<double>{2, 0, 3, 1});
  CHECK(std::abs(weights[0] - 0.2369) < 1e-4);
  CHECK(std::abs(weights[2] - 0.6439) < 1e-4);
  check(softmax_job,
        softmax_of({{2, 0, 3, 1, 1002, 1000, 1003, 1001, 2, masked, 3, masked}, 3, 4}));

  const RowStatistics statistics = reference_statistics(std::vector<float>{2, 0, 3, 1}, 0);
  CHECK(statistics.mean == 1.5);
  CHECK(statistics.deviation == std::sqrt(1.25));
  check(layer_norm_job, layer_norm_of({{2, 0, 3, 1}, 1, 4}, {1, 1, 2, 2}, {0, 0, 0, 10}));
}

TEST_CASE("one row") { check_both_jobs(check, boundary_sizes(8192), 1, ordinary_scores); }

TEST_CASE("several rows") {
  for (const size_t rows : {0, 2, 16, 19}) {
    check_both_jobs(check, {0, 1, 31, 100, 300}, rows, ordinary_scores);
  }
  check_both_jobs(check, {1001, 4099}, 3, ordinary_scores);
}

TEST_CASE("rows that are longer than a block can hold") {
  check_both_jobs(check, {16'384, 16'385, 32'768, 32'769}, 1, ordinary_scores);
  check_both_jobs(check, {70'001}, 2, rising_scores);
}

TEST_CASE("large scores") {
  check(softmax_job, short_and_long, softmax_in(1, uniform(1000.0f, 1008.0f)));
  check(softmax_job, short_and_long, softmax_in(1, uniform(-1008.0f, -1000.0f)));
  check(softmax_job, {2, 33}, softmax_in(1, uniform(-1e38f, 1e38f)));
}

TEST_CASE("one score far above the others") {
  for (const Place& place : {at(0), Place(anywhere), Place(at_end)}) {
    check(softmax_job, {2, 257, 33'001}, softmax_in(1, planted(200.0f, {place}, ordinary_scores)));
  }
}

TEST_CASE("masked scores" * edge_cases) {
  check(softmax_job, short_and_long, softmax_in(1, all_equal(masked)));
  check(softmax_job, short_and_long, softmax_in(1, planted(-3.0f, {at_end}, all_equal(masked))));
  check(softmax_job, {3, 257}, softmax_in(5, drawn_from<float>({masked, masked, -1, 2})));
  check(softmax_job, {1, 33}, softmax_in(1, all_equal(-FLT_MAX)));
}

TEST_CASE("infinities and NaNs" * edge_cases) {
  for (const float odd_one : {INFINITY, NAN}) {
    check(softmax_job, {1, 2, 1031}, softmax_in(1, planted(odd_one, {anywhere}, ordinary_scores)));
  }
  check(softmax_job, softmax_of({{1, 2, NAN, masked, 3, 5}, 3, 2}));
}

TEST_CASE("a large mean") {
  check(layer_norm_job, short_and_long, layer_norm_in(2, uniform(5000.0f, 5002.0f)));
}

TEST_CASE("very large values") {
  check(layer_norm_job, {2, 33, 1031}, layer_norm_in(1, uniform(-1e12f, 1e12f)));
}

TEST_CASE("a variance that is small beside epsilon") {
  check(layer_norm_job, {1, 3, 257}, layer_norm_in(1, all_equal(0.75f)));
  check(layer_norm_job, {2, 257}, layer_norm_in(1, uniform(-1e-3f, 1e-3f)));
  check(layer_norm_job, {2, 257}, [](size_t columns, Random& random) {
    return with_random_gains({ordinary_scores(columns, random), 1, columns}, random, 10);
  });
}

TEST_CASE("pointers aligned only to their element") {
  for (const Placement placement : misalignments) {
    check_both_jobs(check, {1, 4, 128, 1024}, 2, ordinary_scores, placement, {});
    check_both_jobs(check, {1, 4, 128, 1024}, 2, ordinary_scores, {}, placement);
  }
}

TEST_CASE("blocks in any order") {
  check_both_jobs(check_in_any_block_order, {40, 600}, 21, ordinary_scores);
}

TEST_CASE("a full-size card") {
  check_both_jobs(check_large, {100'003}, 3, rising_scores);
  check_both_jobs(check_large, {2}, 66'001, ordinary_scores);
}

TEST_CASE("millions of elements") {
  check_both_jobs(check_on_gpu, {127}, 40'001, ordinary_scores);
  check_both_jobs(check_on_gpu, {50'257}, 301, ordinary_scores);
}

TEST_CASE("more than 2^31 elements") {
  constexpr size_t columns = 4099;
  constexpr size_t rows = 64;
  constexpr size_t repeats = above_2_to_31 / (rows * columns) + 2;
  const auto matrix = [](Random& random) {
    return Rows{ordinary_scores(rows * columns, random), rows, columns, repeats};
  };
  check_on_gpu(softmax_job, {above_2_to_31},
               [&](size_t, Random& random) { return softmax_of(matrix(random)); });
  check_on_gpu(layer_norm_job, {above_2_to_31},
               [&](size_t, Random& random) { return with_random_gains(matrix(random), random); });
}

TEST_CASE("the budget") {
  for (const auto& [job, in] :
       {std::pair{softmax_job, &softmax_in}, {layer_norm_job, &layer_norm_in}}) {
    estimate_on(job, [rows_of = in](size_t size, Random& random) {
      return rows_of(size / 1024, ordinary_scores, {}, {})(1024, random);
    });
    check_budget(job, "8 rows", 2048, elsewhere(in(8, ordinary_scores, {}, {})));
    check_named_budget(job, "long rows", Card::small, 70'000, in(1, ordinary_scores, {}, {}));
    check_named_budget(job, "short rows", Card::small, 32, in(256, ordinary_scores, {}, {}));
  }
}
