#include "harness/chapter/chapter.hpp"
#include "problems.hpp"

using namespace course;

template <typename T>
static void solve_all(Run& run, std::vector<T> cells, size_t columns) {
  const size_t ddof = run.options().count("--ddof").value_or(0);
  if (cells.size() <= ddof * columns) {
    run.out() << "A variance needs more values than --ddof, which is " << ddof << ".\n";
  }
  if (const auto outputs = run.solve(variance_job<T>, variance_of(cells, ddof))) {
    const double variance = outputs->template value<double>("variance");
    run.result("mean", outputs->template value<double>("mean"));
    run.result("variance", variance);
    run.result("standard_deviation", std::sqrt(variance));
  }
  if (const auto outputs =
          run.solve(columns_job<T>, column_variances_of(std::move(cells), columns, ddof))) {
    run.result("column_variances", outputs->template array<double>("variances"));
  }
}

static void refuse_overflowing_squares(const Run& run, const std::vector<double>& cells) {
  constexpr double max_spread = 1e140;
  double lowest = INFINITY;
  double highest = -INFINITY;
  for (const double cell : cells) {
    if (!std::isfinite(cell)) continue;
    lowest = std::min(lowest, cell);
    highest = std::max(highest, cell);
  }
  if (highest - lowest < max_spread) return;
  throw InputError(
      fmt::format("{}: {:g} and {:g} are {:g} or more apart, so the squares could overflow. Scale "
                  "the values down.",
                  run.input_path(), lowest, highest, max_spread));
}

static void run_chapter(Run& run) {
  if (run.is_example()) {
    run.show_example("NIST's NumAcc4:", numacc4());
    run.out() << "Its sample deviation (--ddof 1) is 0.1.\n";
    return solve_all(run, numacc4(), 1);
  }
  if (!run.has_input()) return solve_all(run, run.random().values(run.size(), 100.0f, 101.0f), 1);

  Matrix<double> table;
  if (run.options().has("--column")) {
    table.values = run.column<double>();
    table.columns = 1;
  } else {
    table = run.table().matrix<double>();
  }
  refuse_overflowing_squares(run, table.values);
  solve_all(run, std::move(table.values), table.columns);
}

int main(int argc, char** argv) {
  return chapter_main(
      argc, argv,
      {.question = "the mean and variance of an array, and of each column",
       .options = {{"--column", "COLUMN",
                    "A header name, or a number from 1. Default: all numeric cells as one array"},
                   {"--ddof", "N", "Divide by count - N. Default 0; 1 gives the sample variance"}},
       .run = run_chapter,
       .device_bytes_per_value = 3 * sizeof(double)});
}
