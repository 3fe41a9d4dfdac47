#include <cfloat>
#include <numeric>

#include "reference.hpp"
#include "rows.hpp"

using namespace course;

// Step 12.2a

struct Group {
  float maximum = -FLT_MAX;
  float sum = 0;
};

// `problem` has its inputs already.
static Problem with_normaliser(Problem problem, const std::vector<Group>& groups) {
  float maximum = -FLT_MAX;
  for (const Group& group : groups) maximum = std::max(maximum, group.maximum);
  double sum = 0;
  for (const Group& group : groups) sum += group.sum * std::exp(double{group.maximum} - maximum);
  const double tolerance = softmax_tolerance(groups.size(), 0) * sum;
  problem.call.output<float>("normaliser", 2);
  problem.verify = [=](const Outputs& outputs) {
    expect_equal("maximum", maximum, outputs.array<float>("normaliser")[0]);
    expect_near("sum", static_cast<float>(sum), outputs.array<float>("normaliser")[1], tolerance);
  };
  return problem;
}

static Problem normaliser_of(const std::vector<float>& scores, bool passes_count) {
  std::vector<Group> singles;
  singles.reserve(scores.size());
  for (const float score : scores) singles.push_back({score, 1});
  Problem problem;
  problem.call.input("scores", share(scores));
  if (passes_count) {
    problem.size = scores.size();
    problem.call.value("count", scores.size());
  }
  return with_normaliser(std::move(problem), singles);
}

static void check_merge(Group left, Group right) {
  Problem problem;
  problem.call.input("left", share<float>({left.maximum, left.sum}));
  problem.call.input("right", share<float>({right.maximum, right.sum}));
  problem.note = "a group is its maximum and its sum";
  check("two normalisers", with_normaliser(std::move(problem), {left, right}));
}

static MakeProblem many_scores(const MakeValues<float>& make) {
  return [=](size_t count, Random& random) { return normaliser_of(make(count, random), true); };
}

TEST_CASE("normaliser_of") {
  check("eight scores", normaliser_of({2, 0, 3, 1, -1, 2, 0, 1}, false));
  check("eight scores", normaliser_of({-900, -901, -902, -903, -904, -905, -906, -899}, false));
  check("eight scores", normaliser_of({500, masked, 0, 1, 499, masked, 2, 3}, false));
  check("eight scores", normaliser_of(std::vector<float>(8, masked), false));
}

TEST_CASE("Merge") {
  check_merge({2, 1.135f}, {3, 1.135f});
  check_merge({3, 5}, {-1, 40});
  check_merge({-500, 2}, {-500, 3});
  check_merge({-300, 2}, {300, 3});
  check_merge({300, 2}, {-300, 3});
}

TEST_CASE("Merge with empty groups") {
  check_merge({-7, 2}, {});
  check_merge({}, {-7, 2});
  check_merge({}, {});
}

TEST_CASE("summarise_in_block") {
  check("many scores", boundary_sizes(256), many_scores(ordinary_scores));
  check("many scores", {2, 1031}, many_scores(rising_scores));
  check("many scores", {1, 300}, many_scores(uniform(-1008.0f, -1000.0f)));
  check("many scores", {1, 300}, many_scores(all_equal(masked)));
  check_large("many scores", {9001}, many_scores(rising_scores));
}

TEST_CASE("the budget of summarise_in_block") {
  check_budget("many scores", "scores", 4096, many_scores(ordinary_scores));
}

// Step 12.2b. A size is a number of columns. The cells are whole numbers, so their sums are exact.

static Problem on_matrix(const Shared<float>& matrix, size_t rows, size_t columns,
                         Placement placement = {}) {
  Problem problem;
  problem.size = matrix->size();
  problem.call.input("matrix", matrix, placement);
  problem.call.value("rows", rows);
  problem.call.value("columns", columns);
  return problem;
}

static std::vector<float> whole_numbers(size_t count, int low, int high, Random& random) {
  const std::vector<int> numbers = random.values(count, low, high);
  return {numbers.begin(), numbers.end()};
}

static MakeProblem minima_in(size_t rows) {
  return [=](size_t columns, Random& random) {
    const Shared<float> matrix = share(whole_numbers(rows * columns, 1, 9 * columns + 1, random));
    std::vector<float> expected(rows, INFINITY);
    for (size_t cell = 0; cell < matrix->size(); ++cell) {
      expected[cell / columns] = std::min(expected[cell / columns], (*matrix)[cell]);
    }
    Problem problem = on_matrix(matrix, rows, columns);
    problem.call.output<float>("minima", rows);
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("minima", expected, outputs.array<float>("minima"));
    };
    return problem;
  };
}

static MakeProblem shares_in(size_t rows, Placement placement = {}) {
  return [=](size_t columns, Random& random) {
    const Shared<float> matrix = share(whole_numbers(rows * columns, 1, 9, random));
    std::vector<float> expected;
    for (size_t row = 0; row < rows; ++row) {
      const auto cells = std::span(*matrix).subspan(row * columns, columns);
      const float sum = std::accumulate(cells.begin(), cells.end(), 0.0f);
      for (size_t column = 0; column < columns; ++column)
        expected.push_back(column + cells[column] / sum);
    }
    Problem problem = on_matrix(matrix, rows, columns, placement);
    problem.call.output<float>("shares", matrix->size(), placement);
    problem.note = "a share is the cell's column, plus the cell over the sum of its row";
    problem.verify = [=](const Outputs& outputs) {
      expect_all_near("shares", expected, outputs.array<float>("shares"),
                      [&](size_t cell) { return FLT_EPSILON * expected[cell]; });
    };
    return problem;
  };
}

TEST_CASE("a team reduces a row") {
  check("row minima", {0, 1, 2, 9, 32, 33, 129, 513, 2049, 33'001}, minima_in(1));
  check("row minima", {5, 100, 300}, minima_in(19));
}

TEST_CASE("every thread of a team gets the result, and stores its items") {
  check("row shares", {0, 1, 2, 9, 31, 32, 33, 128, 129, 513, 2049, 4097, 33'001}, shares_in(1));
  check("row shares", {5, 100, 300, 1024}, shares_in(5, {.offset = 1}));
  check_large("row shares", {40'003}, shares_in(3));
}

TEST_CASE("the budget of slices") { check_budget("row shares", "4 rows", 4096, shares_in(4)); }

// Step 12.6a

constexpr unsigned tile_rows = 64;

// A size is a number of rows.
static MakeProblem padded_to(unsigned width, unsigned head_size, Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    const std::vector<float> matrix = whole_numbers(rows * head_size, 1, 999, random);
    std::vector<float> expected(size_t{tile_rows} * width);
    for (size_t cell = 0; cell < std::min<size_t>(rows, tile_rows) * head_size; ++cell) {
      expected[cell / head_size * width + cell % head_size] = matrix[cell];
    }
    Problem problem;
    problem.size = matrix.size();
    problem.call.input("matrix", share(to_halves(matrix)), placement);
    problem.call.value<unsigned>("rows", rows);
    problem.call.value("head_size", head_size);
    problem.call.output<Half>("padded", expected.size());
    problem.note = fmt::format("the tile has {} rows of {}", tile_rows, width);
    problem.verify = [=](const Outputs& outputs) {
      expect_all_near("padded", expected, outputs.array<Half>("padded"),
                      [](size_t) { return 0.0; });
    };
    return problem;
  };
}

TEST_CASE("tiles of whole rows") {
  check("narrow tile", {0, 1, 17, 63, 64, 65}, padded_to(64, 64));
  check("middle tile", {1, 64}, padded_to(96, 96));
  check("wide tile", {0, 1, 63, 64, 200}, padded_to(128, 128));
}

TEST_CASE("tiles that are wider than the matrix") {
  for (const unsigned head_size : {0, 1, 7, 8, 12, 40, 63}) {
    check("narrow tile", {1, 2, 70}, padded_to(64, head_size));
  }
  check("middle tile", {3, 64}, padded_to(96, 80));
  check("wide tile", {3, 64}, padded_to(128, 65));
  check_large("wide tile", {70}, padded_to(128, 80));
}

TEST_CASE("tiles of a matrix that is aligned only to its element") {
  for (const size_t offset : {1, 2, 4})
    check("narrow tile", {1, 64}, padded_to(64, 64, {.offset = offset}));
}

TEST_CASE("the budget of a tile") {
  check_budget("narrow tile", "a whole tile", 64, padded_to(64, 64));
  check_budget("narrow tile", "rows of 40", 50, padded_to(64, 40));
}

// Step 12.6b. The numbers are small and whole, so all sums are exact.

constexpr size_t warp_rows = 32;

// `right(depth, column)` is a cell of the right matrix, which has `columns`.
template <typename Right>
static Problem with_product(Problem problem, const std::string& name, float start,
                            const std::vector<float>& left, size_t columns, Right right) {
  const size_t depth = left.size() / warp_rows;
  std::vector<float> expected(warp_rows * columns, start);
  for (size_t cell = 0; cell < expected.size(); ++cell) {
    for (size_t step = 0; step < depth; ++step) {
      expected[cell] += left[cell / columns * depth + step] * right(step, cell % columns);
    }
  }
  problem.size = expected.size();
  problem.call.output<float>(name, expected.size());
  problem.note = fmt::format("the {} have {} rows of {}", name, warp_rows, columns);
  problem.verify = [=](const Outputs& outputs) {
    expect_all_equal(name, expected, outputs.array<float>(name));
  };
  return problem;
}

static MakeProblem first_product(size_t width) {
  return [=](size_t, Random& random) {
    const std::vector<float> queries = whole_numbers(warp_rows * width, -9, 30, random);
    const std::vector<float> keys = whole_numbers(tile_rows * width, -9, 30, random);
    Problem problem;
    problem.call.input("queries", share(to_halves(queries)));
    problem.call.input("keys", share(to_halves(keys)));
    return with_product(std::move(problem), "scores", 0, queries, tile_rows,
                        [&](size_t step, size_t key) { return keys[key * width + step]; });
  };
}

static MakeProblem second_product(size_t width) {
  return [=](size_t, Random& random) {
    const std::vector<float> weights = whole_numbers(warp_rows * tile_rows, 0, 30, random);
    const std::vector<float> values = whole_numbers(tile_rows * width, -9, 30, random);
    Problem problem;
    problem.call.input("weights", share(weights));
    problem.call.input("values", share(to_halves(values)));
    return with_product(std::move(problem), "outputs", 1, weights, width,
                        [&](size_t key, size_t column) { return values[key * width + column]; });
  };
}

TEST_CASE("multiply_by_keys") {
  check("narrow scores", {0}, first_product(64));
  check("wide scores", {0}, first_product(128));
  check_large("wide scores", {0}, first_product(128));
}

TEST_CASE("add_weighted_values") {
  check("narrow outputs", {0}, second_product(64));
  check("wide outputs", {0}, second_product(128));
}

TEST_CASE("the budget of the products") {
  check_budget("narrow scores", "scores", 0, first_product(64));
  check_budget("narrow outputs", "outputs", 0, second_product(64));
}

// Step 12.6c. A size is a number of keys. The head size is 4, so a score is half a dot product.

static MakeProblem folded_for(unsigned queries, const MakeValues<float>& make,
                              bool causal = false) {
  return [=](size_t keys, Random& random) {
    const AttentionShape shape = {1, queries, static_cast<unsigned>(keys), 4, causal};
    const Shared<float> dot_products = share(draw_rows(queries, keys, make, random));
    std::vector<float> expected(size_t{queries} * tile_rows);
    double largest_score = 0;
    for (size_t query = 0; query < queries; ++query) {
      std::vector<double> scores;
      for (size_t key = 0; key < keys && sees(shape, query, key); ++key) {
        largest_score = std::max(
            largest_score, std::abs(scores.emplace_back((*dot_products)[query * keys + key] / 2)));
      }
      const std::vector<double> weights = reference_softmax(scores);
      for (size_t key = 0; key < weights.size(); ++key)
        expected[query * tile_rows + key % tile_rows] += weights[key];
    }
    Problem problem;
    problem.size = dot_products->size();
    problem.call.input("dot_products", dot_products);
    add_shape(problem.call, shape);
    problem.call.output<float>("folded", expected.size());
    problem.verify = [=](const Outputs& outputs) {
      const double relative = softmax_tolerance(keys, 2 * largest_score);
      expect_all_near("folded", expected, outputs.array<float>("folded"),
                      [&](size_t cell) { return relative * expected[cell] + FLT_MIN; });
    };
    return problem;
  };
}

TEST_CASE("the weights of one tile") {
  check("folded weights", {0, 1, 2, 9, 63, 64}, folded_for(1, ordinary_scores));
  check("folded weights", {64}, folded_for(32, ordinary_scores));
}

TEST_CASE("the weights of several tiles") {
  check("folded weights", {65, 127, 128, 200}, folded_for(1, rising_scores));
  check("folded weights", {200}, folded_for(32, ordinary_scores));
  check_large("folded weights", {1031}, folded_for(32, rising_scores));
}

TEST_CASE("the weights of large scores") {
  check("folded weights", {1, 64, 130}, folded_for(1, uniform(-408.0f, -400.0f)));
  check("folded weights", {64, 130}, folded_for(32, planted(400.0f, {anywhere}, ordinary_scores)));
  check("folded weights", {1, 130}, folded_for(1, planted(400.0f, {at(0)}, ordinary_scores)));
}

TEST_CASE("the weights under a causal mask") {
  check("folded weights", {1, 2, 64, 65, 66}, folded_for(2, ordinary_scores, true));
  check("folded weights", {7, 32, 94, 95, 140}, folded_for(32, ordinary_scores, true));
}

TEST_CASE("the budget of the weights") {
  check_budget("folded weights", "4 tiles", 256, folded_for(32, ordinary_scores));
}
