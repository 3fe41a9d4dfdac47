#include "exercises.hpp"

#include "whole_numbers.hpp"

using namespace course;

static const std::string takings_job = "takings";
static const std::string centres_job = "centres";
static const std::string product_job = "sparse_product";

static Problem takings_of(const Rows& receipts, size_t shop_count, Placement placement = {}) {
  return exact_sums_of(receipts, shop_count, {"shops", "amounts", "shop_count", "takings"},
                       placement);
}

// Each run goes to any of the shops, so shops come back.
static Rows receipts_in_runs(size_t count, size_t shortest, size_t longest, size_t shop_count,
                             Random& random) {
  Rows receipts = with_whole_values(sorted_rows(count, shortest, longest, random), random);
  const std::vector<int> shop_of_run = random.values<int>(count, 0, shop_count - 1);
  for (int& key : receipts.keys) key = shop_of_run[key];
  return receipts;
}

static MakeProblem shops_in_runs(size_t shortest, size_t longest, size_t shop_count,
                                 Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return takings_of(receipts_in_runs(count, shortest, longest, shop_count, random), shop_count,
                      placement);
  };
}

TEST_CASE("a few receipts") {
  check(takings_job, takings_of({{0, 0, 2}, {1, 2, 4}}, 3));
  check(takings_job, takings_of({{0, 1, 0}, {1, 2, 4}}, 2));
}

TEST_CASE("receipts in short and long runs") {
  check(takings_job, boundary_sizes(512), shops_in_runs(1, 4, 3));
  check(takings_job, {32, 33, 257}, shops_in_runs(1, 1, 1));
  check(takings_job, {1031}, shops_in_runs(1, 70, 20, {.offset = 1}));
  check_in_any_block_order(takings_job, {3001}, shops_in_runs(1, 600, 4));
  check_large(takings_job, {300'007}, shops_in_runs(1, 600, 40));
}

TEST_CASE("one awkward amount") {
  for (const double awkward : awkward_values) {
    check(takings_job, {7, 40}, [=](size_t count, Random& random) {
      const Rows receipts = receipts_in_runs(count, 1, 4, 5, random);
      return takings_of(with_one_value(awkward, receipts, random), 5);
    });
  }
}

TEST_CASE("the budget of the takings") {
  check_budget(takings_job, "runs of 50", 1 << 14, shops_in_runs(50, 50, 100));
}

// A mean's error is that of its sum, and a few roundings for dividing and for the reference.
static void expect_means(const std::string& name, const std::vector<Total>& totals,
                         const Outputs& outputs) {
  std::vector<double> means;
  means.reserve(totals.size());
  for (const Total& total : totals) means.push_back(total.sum / std::max<size_t>(total.terms, 1));
  expect_all_near(name, means, outputs.array<double>(name), [&](size_t cluster) {
    const Total& total = totals[cluster];
    return sum_tolerance<double>(total.terms + 3, total.magnitude) /
           std::max<size_t>(total.terms, 1);
  });
}

static Problem centres_of(const std::vector<int>& labels, const std::vector<double>& xs,
                          const std::vector<double>& ys, size_t cluster_count,
                          ColumnPlacement placement = {}) {
  Problem problem;
  problem.size = labels.size();
  problem.call.input("labels", share(labels), placement.keys);
  problem.call.input("xs", share(xs), placement.values);
  problem.call.input("ys", share(ys));
  problem.call.value("count", problem.size);
  problem.call.value("cluster_count", cluster_count);
  problem.call.output<double>("centre_xs", cluster_count, placement.values);
  problem.call.output<double>("centre_ys", cluster_count);
  problem.call.scratch(32 * problem.size + 8 * mebibyte);
  problem.verify =
      [of_xs = reference_sums({labels, xs}, cluster_count).totals,
       of_ys = reference_sums({labels, ys}, cluster_count).totals](const Outputs& outputs) {
        expect_means("centre_xs", of_xs, outputs);
        expect_means("centre_ys", of_ys, outputs);
      };
  return problem;
}

static MakeProblem in_clusters(size_t cluster_count, size_t hot_percent = 0,
                               ColumnPlacement placement = {}) {
  return [=](size_t count, Random& random) {
    Rows rows = unsorted_rows(count, cluster_count, random, hot_percent);
    if (count > 0) rows.keys.back() = cluster_count - 1;
    return centres_of(rows.keys, rows.values, random.values(count, -8.0, 2.0), cluster_count,
                      placement);
  };
}

TEST_CASE("the lesson's five points") {
  check(centres_job, centres_of({2, 0, 2, 0, 2}, {1, 4, 2, 6, 6}, {0, 1, 3, 3, 3}, 3));
}

TEST_CASE("few clusters, and many") {
  check(centres_job, {0, 1, 2, 33, 257, 4097}, in_clusters(3));
  check(centres_job, {700}, in_clusters(1));
  check(centres_job, {700}, in_clusters(max_cluster_count));
  check(centres_job, {522}, in_clusters(4, 90, {{1}, {1}}));
}

TEST_CASE("blocks of points in any order, and used scratch") {
  check_in_any_block_order(centres_job, {9001}, in_clusters(3));
  check_on_same_scratch(centres_job, {5001, 300, 0}, in_clusters(3));
}

TEST_CASE("many points") {
  check_large(centres_job, {600'011}, in_clusters(8, 10));
  check_on_gpu(centres_job, {9'000'011}, in_clusters(max_cluster_count));
}

TEST_CASE("the budget of the centres") {
  check_budget(centres_job, "8 clusters", 1 << 16, in_clusters(8));
}

struct SparseMatrix {
  std::vector<int> row_starts = {0};
  std::vector<int> columns;
  std::vector<double> entries;
};

static std::vector<Total> reference_product(const SparseMatrix& matrix,
                                            const std::vector<double>& vector) {
  std::vector<Total> product(matrix.row_starts.size() - 1);
  for (size_t row = 0; row < product.size(); ++row) {
    for (int entry = matrix.row_starts[row]; entry < matrix.row_starts[row + 1]; ++entry) {
      product[row].add(matrix.entries[entry] * vector[matrix.columns[entry]]);
    }
  }
  return product;
}

static Problem sparse_product_of(const SparseMatrix& matrix, const std::vector<double>& vector,
                                 ColumnPlacement placement = {}) {
  const size_t row_count = matrix.row_starts.size() - 1;
  Problem problem;
  problem.size = matrix.entries.size();
  problem.call.input("row_starts", share(matrix.row_starts), placement.keys);
  problem.call.value("row_count", row_count);
  problem.call.input("columns", share(matrix.columns), placement.keys);
  problem.call.input("entries", share(matrix.entries), placement.values);
  problem.call.value("count", problem.size);
  problem.call.input("vector", share(vector), placement.values);
  problem.call.output<double>("product", row_count, placement.values);
  problem.call.scratch(16 * (problem.size + row_count) + mebibyte);
  problem.verify = [totals = reference_product(matrix, vector)](const Outputs& outputs) {
    std::vector<double> product;
    product.reserve(totals.size());
    for (const Total& total : totals) product.push_back(total.sum);
    // A term is rounded once, and by at most terms - 1 additions. The reference rounds twice.
    expect_all_near("product", product, outputs.array<double>("product"), [&](size_t row) {
      return sum_tolerance<double>(totals[row].terms + 2, totals[row].magnitude);
    });
  };
  return problem;
}

// The length of a row that starts at entry `start`, of `count` in all.
using RowLength = std::function<size_t(size_t start, size_t count, Random& random)>;

static RowLength lengths_between(size_t shortest, size_t longest) {
  return [=](size_t, size_t, Random& random) { return random.between(shortest, longest); };
}

// Short rows, but for one that starts after a quarter of the entries and holds half of them.
static size_t one_long_row(size_t start, size_t count, Random& random) {
  const bool is_due = start >= count / 4 && start < count / 2;
  return is_due ? count / 2 : random.between(0, 40);
}

static size_t mostly_empty(size_t, size_t, Random& random) {
  return random.below(100) == 0 ? 3 : 0;
}

// Up to two empty rows follow the last entry.
static SparseMatrix random_matrix(size_t count, size_t column_count, const RowLength& length,
                                  Random& random) {
  SparseMatrix matrix{
      {0}, random.values<int>(count, 0, column_count - 1), std::vector<double>(count)};
  for (double& entry : matrix.entries) entry = random.between(-3, 9);
  for (size_t start = 0; start < count;) {
    start = std::min(start + length(start, count, random), count);
    matrix.row_starts.push_back(start);
  }
  matrix.row_starts.insert(matrix.row_starts.end(), random.below(3), static_cast<int>(count));
  return matrix;
}

static MakeProblem matrices_with(const RowLength& length, ColumnPlacement placement = {}) {
  return [=](size_t count, Random& random) {
    std::vector<double> vector(count / 8 + 3);
    for (double& element : vector) element = random.between(1, 9);
    return sparse_product_of(random_matrix(count, vector.size(), length, random), vector,
                             placement);
  };
}

TEST_CASE("the lesson's matrix") {
  const SparseMatrix matrix{{0, 2, 2, 6, 7}, {0, 3, 0, 1, 2, 3, 2}, {2, 1, 1, 3, 1, 2, 5}};
  const std::vector<double> vector = {1, 2, 3, 4};
  CHECK(reference_product(matrix, vector)[2].sum == 18);
  check(product_job, sparse_product_of(matrix, vector));
}

TEST_CASE("no rows, or only empty rows") {
  check(product_job, sparse_product_of({}, {1}));
  check(product_job, sparse_product_of({{0, 0, 0}, {}, {}}, {1}));
  check(product_job, sparse_product_of({{0, 0, 0, 1, 1}, {0}, {2}}, {3}));
}

TEST_CASE("short rows, some of them empty") {
  check(product_job, boundary_sizes(512), matrices_with(lengths_between(0, 6)));
  check(product_job, {600}, matrices_with(lengths_between(1, 1)));
  check(product_job, {70}, matrices_with(mostly_empty));
}

TEST_CASE("rows that end on, and just off, a boundary") {
  for (const size_t length : {31, 32, 33, 256, 513}) {
    check(product_job, {1600}, matrices_with(lengths_between(length, length)));
  }
}

TEST_CASE("one row holds all the entries") {
  check(product_job, {1, 33, 4096, 4097}, matrices_with(lengths_between(5000, 5000)));
}

// A sum taken as the difference of two running totals fails here, and so does a sum in float.
TEST_CASE("fractions, and one entry that is huge, infinite or NaN" * edge_cases) {
  for (const double odd_one : {1e30, -HUGE_VAL, std::nan("")}) {
    check(product_job, {7, 257}, [=](size_t count, Random& random) {
      SparseMatrix matrix = random_matrix(count, 5, lengths_between(0, 6), random);
      if (count > 0) matrix.entries[random.below(count / 2)] = odd_one;
      return sparse_product_of(matrix, random.values(5, -2.0, 2.0));
    });
  }
  check(product_job, sparse_product_of({{0, 1, 2}, {1, 0}, {2, 3}}, {std::nan(""), 4}));
}

TEST_CASE("a matrix aligned only to its elements") {
  for (const ColumnPlacement placement : {ColumnPlacement{{1}, {0}}, {{2}, {1}}, {{3}, {1}}}) {
    check(product_job, {1, 5, 522}, matrices_with(lengths_between(0, 40), placement));
  }
}

TEST_CASE("a long row, with blocks in any order and on used scratch") {
  check_in_any_block_order(product_job, {9001}, matrices_with(one_long_row));
  check_on_same_scratch(product_job, {5001, 5000, 300, 0}, matrices_with(one_long_row));
}

TEST_CASE("a large matrix") {
  check_large(product_job, {600'011}, matrices_with(one_long_row));
  check_on_gpu(product_job, {9'000'011}, matrices_with(one_long_row));
  check_on_gpu(product_job, {5'000'011}, matrices_with(lengths_between(0, 2)));
}

TEST_CASE("the budget of the sparse product") {
  check_budget(product_job, "one row holds half of the entries", 1 << 15,
               matrices_with(one_long_row));
}
