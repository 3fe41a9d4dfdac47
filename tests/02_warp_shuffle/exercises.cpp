#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"

using namespace course;

static const std::string signs_job = "gains and losses";
static const std::string rows_job = "row maxima";
static const std::string cosine_job = "cosine";

static MakeProblem signs_of(const MakeValues<float>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const Shared<float> changes = share(make(count, random));
    const unsigned gains = std::ranges::count_if(*changes, [](float each) { return each > 0; });
    const unsigned losses = std::ranges::count_if(*changes, [](float each) { return each < 0; });
    Problem problem;
    problem.call.input("changes", changes, placement);
    problem.call.value("count", count);
    problem.call.output<unsigned>("gains", 1);
    problem.call.output<unsigned>("losses", 1);
    problem.call.scratch(mebibyte + count);
    problem.size = count;
    problem.verify = [=](const Outputs& outputs) {
      expect_equal("gains", gains, outputs.value<unsigned>("gains"));
      expect_equal("losses", losses, outputs.value<unsigned>("losses"));
    };
    return problem;
  };
}

TEST_CASE("gains and losses") {
  const MakeProblem signs = signs_of(drawn_from<float>({-2, 1, 3}));
  check(signs_job, boundary_sizes(2048), signs);
  check(signs_job, few_sizes(), signs_of(drawn_from<float>({-1, 0, 1}), {.offset = 1}));
  check_in_any_block_order(signs_job, {9001}, signs);
  check_on_same_scratch(signs_job, {9001, 3000, 0}, signs);
  check_large(signs_job, {600'011}, signs);
}

TEST_CASE("the budget of gains and losses") {
  check_budget(signs_job, "random changes", 1 << 16, signs_of(uniform(-1.0f, 1.0f)));
}

// The size is the number of rows. The values are negative, so that a stray 0 wins and is seen, and
// the largest one moves on by a column with each row, starting from the last.
static MakeProblem rows_of(unsigned columns, Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    const std::vector<int> whole = random.values(rows * columns, -999, -100);
    std::vector<float> matrix(whole.begin(), whole.end());
    std::vector<float> expected(rows);
    for (size_t row = 0; row < rows; ++row) {
      expected[row] = static_cast<float>(random.between(-99, -1));
      matrix[row * columns + (row + columns - 1) % columns] = expected[row];
    }
    Problem problem;
    problem.call.input("matrix", share(std::move(matrix)), placement);
    problem.call.value("rows", rows);
    problem.call.value("columns", columns);
    problem.call.output<float>("maxima", rows, placement);
    problem.size = rows;
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("maxima", expected, outputs.array<float>("maxima"));
    };
    return problem;
  };
}

TEST_CASE("rows of every kind of length") {
  for (const unsigned columns : {1, 2, 3, 8, 9, 31, 32, 33, 64, 100, 127, 128}) {
    check(rows_job, {0, 1, 2, 5, columns + 6}, rows_of(columns));
  }
}

TEST_CASE("rows aligned only to a float") {
  for (const Placement placement : misalignments) check(rows_job, {1, 13}, rows_of(12, placement));
}

TEST_CASE("many rows") {
  check(rows_job, {31, 32, 33, 257, 601}, rows_of(5));
  check_in_any_block_order(rows_job, {70}, rows_of(40));
  check_large(rows_job, {9001}, rows_of(33));
  check_on_gpu(rows_job, {1'000'003}, rows_of(64));
}

TEST_CASE("the budget of the rows") {
  check_budget(rows_job, "an element is a row of 64 columns", 1024, rows_of(64));
}

struct Similarity {
  double dot = 0;
  double cosine = 0;
  double dot_tolerance = 0;
  double cosine_tolerance = 0;
};

// Whole numbers add up exactly in any order, while every partial sum fits a float's 24 bits.
// Otherwise a term is rounded once as a product, and at most count - 1 times in additions.
static Similarity reference_similarity(std::span<const float> left, std::span<const float> right) {
  double dot = 0;
  double magnitude = 0;
  double left_squares = 0;
  double right_squares = 0;
  bool whole = true;
  for (size_t index = 0; index < left.size(); ++index) {
    const double x = left[index];
    const double y = right[index];
    dot += x * y;
    magnitude += std::abs(x * y);
    left_squares += x * x;
    right_squares += y * y;
    whole = whole && x == std::trunc(x) && y == std::trunc(y);
  }
  const double lengths = std::sqrt(left_squares * right_squares);
  if (lengths == 0) return {};
  const bool exact = whole && std::max(left_squares, right_squares) <= 0x1p24;
  const double of_a_sum = exact ? 0 : sum_tolerance<float>(static_cast<double>(left.size()), 1);
  const double of_the_last_steps = sum_tolerance<float>(16, 1);  // enough for two rsqrtf
  return {dot, dot / lengths, of_a_sum * magnitude,
          (2 * of_a_sum + of_the_last_steps) * magnitude / lengths};
}

static Problem expecting_similarity(Call call, size_t count, Similarity expected) {
  Problem problem;
  problem.call = std::move(call);
  problem.call.value("count", count);
  problem.call.output<float>("dot", 1);
  problem.call.output<float>("cosine", 1);
  problem.call.scratch(mebibyte + count);
  problem.size = count;
  problem.verify = [=](const Outputs& outputs) {
    expect_near("dot", expected.dot, outputs.value<float>("dot"), expected.dot_tolerance);
    expect_near("cosine", expected.cosine, outputs.value<float>("cosine"),
                expected.cosine_tolerance);
  };
  return problem;
}

static Problem similarity_of(const Shared<float>& left, const Shared<float>& right,
                             Placement left_placement = {}, Placement right_placement = {}) {
  Call call;
  call.input("left", left, left_placement);
  call.input("right", right, right_placement);
  return expecting_similarity(std::move(call), left->size(), reference_similarity(*left, *right));
}

static MakeProblem vectors(const MakeValues<float>& make_left, const MakeValues<float>& make_right,
                           Placement left_placement = {}, Placement right_placement = {}) {
  return [=](size_t count, Random& random) {
    const Shared<float> left = share(make_left(count, random));
    return similarity_of(left, share(make_right(count, random)), left_placement, right_placement);
  };
}

// No product is 0, so a pair that is lost or counted twice is seen.
static MakeProblem whole_vectors(Placement left_placement = {}, Placement right_placement = {}) {
  return vectors(drawn_from<float>({1, 2}), drawn_from<float>({-1, 1, 2, 2, 2}), left_placement,
                 right_placement);
}

TEST_CASE("the lesson's example of the cosine") {
  const Shared<float> left = share<float>({1, 2, 2, 0});
  const Shared<float> right = share<float>({4, 0, 4, -2});
  CHECK(reference_similarity(*left, *right).dot == 12);
  CHECK(reference_similarity(*left, *right).cosine == doctest::Approx(2.0 / 3));
  check(cosine_job, similarity_of(left, right));
}

TEST_CASE("vectors of small whole numbers") {
  check(cosine_job, boundary_sizes(4096), whole_vectors());
}

TEST_CASE("vectors of fractions, which point apart") {
  check(cosine_job, few_sizes(), vectors(uniform(-0.2f, 1.0f), uniform(-30.0f, 5.0f)));
}

TEST_CASE("a vector of zeros") {
  check(cosine_job, {1, 257}, vectors(all_equal(0.0f), uniform(1.0f, 2.0f)));
  check(cosine_job, {1, 257}, vectors(uniform(1.0f, 2.0f), all_equal(0.0f)));
}

TEST_CASE("very long and very short vectors") {
  for (const float scale : {1e12f, 1e-13f}) {
    const MakeValues<float> values = uniform(scale, 2 * scale);
    check(cosine_job, {1, 33}, vectors(values, values));
  }
}

TEST_CASE("vectors aligned only to a float, each in its own way") {
  for (const Placement placement : misalignments) {
    check(cosine_job, {1, 6, 523}, whole_vectors(placement, placement));
    check(cosine_job, {2, 8, 522}, whole_vectors(placement, {.offset = 3 - placement.offset}));
    check(cosine_job, {9}, whole_vectors({}, placement));
  }
}

TEST_CASE("vectors for many blocks") {
  check(cosine_job, {70'001}, whole_vectors());
  check_in_any_block_order(cosine_job, {20'011}, whole_vectors());
  check_on_same_scratch(cosine_job, {20'011, 9000, 300, 0}, whole_vectors());
}

TEST_CASE("vectors for a full-size card") {
  check_large(cosine_job, {2'500'009}, whole_vectors());
  check_on_gpu(cosine_job, {above_2_to_31}, [](size_t count, Random&) {
    const Shared<float> zeros = share(std::vector(1 << 20, 0.0f));
    Call call;
    call.repeated_input<float>("left", zeros, count, {{7, 3.0f}, {count - 500, 4.0f}});
    call.repeated_input<float>("right", zeros, count, {{count - 500, 2.0f}});
    return expecting_similarity(
        std::move(call), count,
        reference_similarity(std::vector{3.0f, 4.0f}, std::vector{0.0f, 2.0f}));
  });
}

TEST_CASE("the budget of the cosine") {
  check_budget(cosine_job, "random vectors", 1 << 16, whole_vectors());
  check_named_budget(cosine_job, "a full-size card", Card::full, 1 << 17, whole_vectors());
}
