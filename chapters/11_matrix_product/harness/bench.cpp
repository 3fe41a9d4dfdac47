#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

static Problem product(const std::string& job, Shape shape, Data data) {
  return repeating_product(job, shape, [&](size_t count) {
    data.size = count;
    return data.values(-1.0f, 1.0f);
  });
}

// Each of the three matrices has about data.size cells.
static Shape square(const Data& data) {
  const size_t side = std::max(std::lround(std::sqrt(data.size)), 1L);
  return {side, side, side};
}

// No side is a multiple of a tile. The rows stay aligned, which cuBLAS needs to be at its best.
static Shape oblong(const Data& data) {
  const size_t side = square(data).rows;
  return {side * 3 / 4 + 1, side + 8, side * 5 / 4 + 8};
}

static void bench_job(Bench& bench, const std::string& job, const std::string& tuned,
                      double target) {
  const Data data = bench.data(1 << 24);
  const auto compare = [&](Shape shape, const std::vector<std::string>& only) -> const Comparison& {
    const std::string label =
        fmt::format("{0}, {1} x {2} times {2} x {3}", job, shape.rows, shape.depth, shape.columns);
    return bench.compare(job, label, product(job, shape, data), only);
  };
  const size_t side = square(data).rows;
  bench.target(compare(square(data), {}), tuned, "cublas", target);

  const size_t small = std::max<size_t>(side / 16, 1);
  compare({side + 1, side + 3, side + 5}, {tuned, "cublas"});  // no row is aligned
  compare({4 * small, 4 * small, 4 * small}, {});  // too few large tiles to fill the card
  compare({small, small, small}, {});
  compare({1, side, side}, {});  // memory is the limit

  const auto squares = [&](Data each) { return product(job, square(each), each); };
  const auto oblongs = [&](Data each) { return product(job, oblong(each), each); };
  bench.headline("matrix product in " + job);
  bench.sweep("square matrices of " + job, {tuned, job, squares}, {"cublas"}, 1 << 24);
  bench.sweep("oblong matrices of " + job, {tuned, job, oblongs}, {"cublas"}, 1 << 24);
}

void bench_chapter(Bench& bench) {
  bench_job(bench, float_job, "11.4", 0.9);
  bench_job(bench, half_job, "11.6", 0.6);
}
