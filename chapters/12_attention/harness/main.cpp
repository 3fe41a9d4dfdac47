#include "harness/chapter/chapter.hpp"
#include "harness/chapter/matrix_files.hpp"
#include "problems.hpp"

using namespace course;

static std::optional<Outputs> solve_softmax(Run& run, Rows scores) {
  // The emulator's time goes by threads, and even the shortest row has a warp of them.
  constexpr size_t least_threads = 32;
  size_t& most_checked = run.field().most_checked;
  if (most_checked != SIZE_MAX && scores.rows * least_threads > most_checked) most_checked = 0;
  return run.solve(softmax_job, softmax_of(std::move(scores)));
}

static void solve_layer_norm(Run& run, const Rows& matrix) {
  run.solve(layer_norm_job, layer_norm_of(matrix, std::vector<float>(matrix.columns, 1),
                                          std::vector<float>(matrix.columns, 0)));
}

static void run_example(Run& run, const MatrixFiles& files) {
  const Rows scores = {{2, 0, 3, 1, 1002, 1000, 1003, 1001, 2, -INFINITY, 3, -INFINITY}, 3, 4};
  show_example_matrix(run, "Scores:", scores.cells, scores.columns);
  const auto softmax = solve_softmax(run, scores);
  if (softmax)
    show_example_matrix(run, "The softmax of each row:", softmax->array<float>("weights"),
                        scores.columns);
  files.report(softmax, "weights", scores.rows, scores.columns, {});

  solve_layer_norm(run, {{2, 0, 3, 1}, 1, 4});

  const Heads head = {{1, 1, 4, 1, false}, {1}, {2, 0, 3, 1}, {10, 20, 30, 40}};
  if (const auto attention = run.solve(attention_job<float>, attention_of<float>(head))) {
    run.out() << "Attention with the first row of scores and the values 10 20 30 40: "
              << attention->value<float>("outputs") << '\n';
  }
  run.solve(attention_job<Half>, attention_of<Half>(head));
}

// A square matrix of at most --size cells, and a head with a query and a key for each of its rows.
static void run_generated(Run& run, const MatrixFiles& files) {
  const size_t side = std::sqrt(run.size());
  const Rows scores = {run.random().values(side * side, -8.0f, 8.0f), side, side};
  files.report(solve_softmax(run, scores), "weights", side, side, {});
  solve_layer_norm(run, scores);

  const unsigned length = std::min<size_t>(side, run.on_gpu() ? 16'384 : 128);
  run.out() << "Attention runs on one head of " << length << " queries and keys, of 64 columns.\n";
  const Heads head = random_heads({1, length, length, 64, false}, run.random());
  run.solve(attention_job<float>, attention_of<float>(head));
  run.solve(attention_job<Half>, attention_of<Half>(head));
}

static void run_chapter(Run& run) {
  const MatrixFiles files(run);
  if (run.is_example()) return run_example(run, files);
  if (!run.has_input()) return run_generated(run, files);

  FloatMatrix scores = files.read("--input", VectorAs::row);
  files.report(solve_softmax(run, {std::move(scores.values), scores.rows, scores.columns}),
               "weights", scores.rows, scores.columns, scores.format);
}

int main(int argc, char** argv) {
  return chapter_main(argc, argv,
                      {.question = "the softmax of each row of a matrix, and attention",
                       .options = {{"--output", "FILE",
                                    "Write the softmax of each row there, in the input's format"}},
                       .run = run_chapter,
                       .device_bytes_per_value = 3 * sizeof(float)});
}
