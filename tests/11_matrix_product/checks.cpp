// The cases of chapter 11's numbered steps. A shape is {rows, depth, columns}.
#include "cases.hpp"

using namespace course;

static MakeForShape products(const std::string& job, const Values& values,
                             Placements placements = {}) {
  return [=](Shape shape, Random& random) {
    std::vector<float> a = values(shape.rows * shape.depth, random);
    return product_of(job, shape, std::move(a), values(shape.depth * shape.columns, random),
                      placements);
  };
}

static MakeForShape large_products(const std::string& job) {
  return [=](Shape shape, Random& random) {
    return repeating_product(job, shape, [&](size_t count) { return fractions(count, random); });
  };
}

// Two tiles fill such a card, so a step that chooses its tiles takes those of a large product.
static MakeForShape on_one_multiprocessor(const MakeForShape& make) {
  return [=](Shape shape, Random& random) {
    Problem problem = make(shape, random);
    problem.call.emulator.own_multiprocessors = 1;
    return problem;
  };
}

static void check_both_jobs(const std::vector<Shape>& shapes, const Values& values,
                            Placements placements = {}, Check how = check) {
  for (const std::string& job : {float_job, half_job}) {
    check_shapes(job, shapes, products(job, values, placements), how);
  }
}

TEST_CASE("the worked example") {
  for (const std::string& job : {float_job, half_job}) {
    check(job, product_of(job, {2, 3, 2}, {1, 2, 3, 4, 5, 6}, {7, 8, 9, 10, 11, 12}));
  }
}

TEST_CASE("small matrices") { check_both_jobs(small_shapes, digits); }

TEST_CASE("empty matrices" * edge_cases) { check_both_jobs(empty_shapes, digits); }

TEST_CASE("whole and ragged tiles") {
  check_both_jobs({{128, 16, 128}, {131, 3, 67}, {66, 8, 260}}, digits);
}

TEST_CASE("enough tiles to fill a small card") {
  for (const std::string& job : {float_job, half_job}) {
    check_shapes(job, {{125, 9, 250}, {60, 2, 250}}, on_one_multiprocessor(products(job, digits)));
  }
}

TEST_CASE("one row, and one column" * edge_cases) {
  check_both_jobs({{1, 5, 133}, {259, 1, 1}}, digits);
}

// The deepest goes round a ring of four slabs of 64.
TEST_CASE("several slabs") { check_both_jobs({{3, 64, 8}, {20, 65, 5}, {3, 329, 20}}, digits); }

// With so few terms, a sum in half or a factor in TF32 is far outside the tolerance.
TEST_CASE("all digits of a float") { check_both_jobs({{9, 2, 9}, {9, 24, 9}}, fractions); }

TEST_CASE("sums beyond the range of a half") {
  check_both_jobs({{2, 4, 2}}, drawn_from<float>({200, 300, 60'000}));
}

// Outside a matrix, both factors must be 0: a stray infinity times 0 is a NaN.
TEST_CASE("infinities and NaNs" * edge_cases) {
  for (const float odd_one : {INFINITY, NAN}) {
    check_both_jobs({{5, 3, 5}, {5, 12, 8}}, planted(odd_one, {at(0), at(12), at_end}, digits));
  }
}

// The rows are a multiple of 16 bytes long, so only the address forbids wide accesses.
TEST_CASE("pointers aligned only to their element") {
  for (const size_t offset : {1, 2, 4}) {
    check_both_jobs({{3, 8, 8}}, digits, {.a = {offset}, .c = {offset}});
    check_both_jobs({{3, 8, 8}}, digits, {.b = {offset}});
  }
}

TEST_CASE("blocks in any order") {
  check_both_jobs({{130, 2, 3}}, digits, {}, check_in_any_block_order);
}

TEST_CASE("a second call on the same scratch") {
  for (const std::string& job : {float_job, half_job}) {
    check_on_same_scratch(job, {15, 5}, cut_to_size({15, 15, 15}, products(job, digits)));
  }
}

TEST_CASE("a full-size card") {
  check_both_jobs({{261, 203, 389}, {3, 2056, 8}, {1100, 3, 130}}, fractions, {}, check_large);
}

TEST_CASE("more rows than a grid has blocks in y") {
  check_shapes(float_job, {{70'001, 2, 1}}, large_products(float_job), check_large);
  for (const std::string& job : {float_job, half_job}) {
    check_shapes(job, {{8'400'001, 3, 1}, {1, 3, 8'400'001}}, large_products(job), check_on_gpu);
  }
}

TEST_CASE("millions of elements") {
  for (const std::string& job : {float_job, half_job}) {
    check_shapes(job,
                 {{2048, 1024, 2304}, {1501, 2003, 1799}, {2047, 515, 2045}, {1021, 515, 1019}},
                 large_products(job), check_on_gpu);
  }
}

TEST_CASE("more than 2^31 elements") {
  for (const std::string& job : {float_job, half_job}) {
    check_shapes(job, {{(1 << 21) + 3, 1024, 1}}, large_products(job), check_on_gpu);
  }
}

// Whole tiles of 128 by 256. All three sides double for each fourfold size.
static MakeProblem growing_products(const std::string& job) {
  return [=](size_t size, Random& random) {
    const auto scale = static_cast<size_t>(std::sqrt(size >> 12));
    return products(job, digits)({128 * scale, 64 * scale, 256 * scale}, random);
  };
}

TEST_CASE("the budget") {
  estimate_on(float_job, growing_products(float_job));
  estimate_on(half_job, growing_products(half_job));
  check_budget_on(float_job, "128 x 64 times 64 x 256", {128, 64, 256},
                  on_one_multiprocessor(products(float_job, digits)));
  check_budget_on(half_job, "128 x 256 times 256 x 256", {128, 256, 256},
                  on_one_multiprocessor(products(half_job, digits)));
}
