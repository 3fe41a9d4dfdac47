#include "problems.hpp"

#include <cfloat>

#include "reference.hpp"

using namespace course;

// The lesson derives all three tolerances, under "How right is right?".
double softmax_tolerance(size_t columns, double distance) {
  return FLT_EPSILON * (128 + columns / 8.0 + 4 * distance);
}

static double standard_score_tolerance(size_t columns, RowStatistics row, double standard_score) {
  const double sum_error = FLT_EPSILON * (32 + columns / 32.0);
  return sum_error * (1 + row.mean_size / row.deviation) * (1 + std::abs(standard_score));
}

template <typename T>
static double output_tolerance(AttentionShape shape, const AttendedRow& row, size_t column,
                               double largest_value) {
  const double score_error = FLT_EPSILON * (shape.head_size + 8) * row.score_magnitude;
  const double in_floats = 2 * score_error + FLT_EPSILON * (128 + shape.keys);
  if (std::is_same_v<T, float>)
    return in_floats * row.magnitudes[column] + FLT_MIN * shape.keys * largest_value;
  constexpr double underflow = 0x1p-25;  // half of the smallest half
  return (in_floats + 2 * Half::rounding) * row.magnitudes[column] +
         underflow * (1 + shape.keys * largest_value);
}

// A stream is passed as its handle. These two are constants of CUDA, and need not be created.
constexpr uintptr_t default_stream = 0;
constexpr uintptr_t per_thread_stream = 2;

static void add_stream(Call& call, uintptr_t handle = default_stream) {
  call.value("stream", handle);
  call.arguments.back().preview.clear();
}

Problem in_another_stream(Problem problem) {
  problem.call.arguments.pop_back();
  add_stream(problem.call, per_thread_stream);
  return problem;
}

// A row of right answers, and how far from each a step may be.
struct ExpectedRow {
  void add(double value, double tolerance) {
    values.push_back(static_cast<float>(value));
    tolerances.push_back(tolerance);
  }

  template <typename T>
  void compare(const std::string& name, size_t row, const Outputs& outputs) const {
    expect_all_near(fmt::format("{}[{}]", name, row), values,
                    outputs.array<T>(name).subspan(row * values.size()),
                    [&](size_t column) { return tolerances[column]; });
  }

  std::vector<float> values;
  std::vector<double> tolerances;
};

// Adds the matrix and its sizes to the call, and checks each row of `output` against `expect(row)`.
static Problem by_rows(const std::string& input, Rows matrix, const std::string& output,
                       const std::function<ExpectedRow(std::span<const float>)>& expect) {
  const Shared<float> cells = share(std::move(matrix.cells));
  Problem problem;
  problem.size = cells->size() * matrix.repeats;
  problem.least_bytes = 2 * problem.size * sizeof(float);
  if (matrix.repeats == 1) {
    problem.call.input(input, cells, matrix.input);
  } else {
    problem.call.repeated_input(input, cells, problem.size);
  }
  problem.call.value("rows", matrix.rows * matrix.repeats);
  problem.call.value("columns", matrix.columns);
  problem.verify = [=](const Outputs& outputs) {
    for (size_t row = 0; row < matrix.rows && matrix.columns > 0; ++row) {
      const ExpectedRow expected =
          expect(std::span(*cells).subspan(row * matrix.columns, matrix.columns));
      expected.compare<float>(output, row, outputs);
      if (matrix.repeats > 1)
        expected.compare<float>(output, row + (matrix.repeats - 1) * matrix.rows, outputs);
    }
  };
  return problem;
}

static ExpectedRow expected_softmax(std::span<const float> row) {
  const std::vector<double> weights =
      reference_softmax(std::vector<double>(row.begin(), row.end()));
  const double maximum = std::ranges::max(row);
  ExpectedRow expected;
  for (size_t column = 0; column < row.size(); ++column) {
    // A masked score must give exactly 0. Any other weight below FLT_MIN may be flushed to 0.
    const double relative = softmax_tolerance(row.size(), maximum - row[column]);
    expected.add(weights[column],
                 std::isfinite(relative) ? relative * weights[column] + FLT_MIN : 0);
  }
  return expected;
}

Problem softmax_of(Rows scores) {
  const Placement output = scores.output;
  Problem problem = by_rows("scores", std::move(scores), "weights", expected_softmax);
  problem.call.output<float>("weights", problem.size, output);
  add_stream(problem.call);
  return problem;
}

Problem layer_norm_of(Rows matrix, std::vector<float> gains, std::vector<float> biases,
                      float epsilon) {
  const Shared<float> gain = share(std::move(gains));
  const Shared<float> bias = share(std::move(biases));
  const Placement input = matrix.input;
  const Placement output = matrix.output;
  Problem problem =
      by_rows("matrix", std::move(matrix), "normalised", [=](std::span<const float> row) {
        const RowStatistics statistics = reference_statistics(row, epsilon);
        ExpectedRow expected;
        for (size_t column = 0; column < row.size(); ++column) {
          const double score = (row[column] - statistics.mean) / statistics.deviation;
          const double error = standard_score_tolerance(row.size(), statistics, score);
          expected.add(
              score * (*gain)[column] + (*bias)[column],
              error * std::abs((*gain)[column]) + 2 * FLT_EPSILON * std::abs((*bias)[column]));
        }
        return expected;
      });
  problem.call.input("gains", gain, output);
  problem.call.input("biases", bias, input);
  problem.call.value("epsilon", epsilon);
  problem.call.output<float>("normalised", problem.size, output);
  add_stream(problem.call);
  return problem;
}

Problem copy_of(std::vector<float> cells) {
  const Shared<float> input = share(std::move(cells));
  Problem problem;
  problem.size = input->size();
  problem.least_bytes = 2 * problem.size * sizeof(float);
  problem.call.input("matrix", input);
  problem.call.value("count", input->size());
  problem.call.output<float>("copy", input->size());
  problem.verify = [=](const Outputs& outputs) {
    expect_all_equal("copy", *input, outputs.array<float>("copy"));
  };
  return problem;
}

Heads random_heads(AttentionShape shape, Random& random) {
  const size_t columns = size_t{shape.heads} * shape.head_size;
  return {shape, random.values(columns * shape.queries, -2.0f, 2.0f),
          random.values(columns * shape.keys, -2.0f, 2.0f),
          random.values(columns * shape.keys, -1.0f, 3.0f)};
}

void add_shape(Call& call, AttentionShape shape) {
  Argument& argument = call.add_array(Argument::Role::value, "shape", sizeof shape, 1);
  argument.contents = std::make_shared<AttentionShape>(shape);
  argument.content_bytes = sizeof shape;
  argument.preview =
      fmt::format("heads {}, queries {}, keys {}, head_size {}{}", shape.heads, shape.queries,
                  shape.keys, shape.head_size, shape.causal ? ", causal" : "");
}

template <typename T>
void expect_attention(const Heads& heads, const Outputs& outputs) {
  const AttentionShape shape = heads.shape;
  if (shape.head_size == 0) return;
  double largest_value = 0;
  for (const double value : heads.values) largest_value = std::max(largest_value, std::abs(value));

  const size_t rows = size_t{shape.heads} * shape.queries;
  const size_t spacing = (rows * shape.keys * shape.head_size >> 28) * 2 + 1;  // odd, unlike tiles
  for (size_t row = 0; row < rows; ++row) {
    ExpectedRow expected;
    if (row % spacing == 0 || row + 1 == rows) {
      const AttendedRow attended =
          reference_attention(heads.queries, heads.keys, heads.values, shape, row);
      for (size_t column = 0; column < shape.head_size; ++column) {
        expected.add(attended.outputs[column],
                     output_tolerance<T>(shape, attended, column, largest_value));
      }
    } else {
      for (size_t column = 0; column < shape.head_size; ++column)
        expected.add(0, 1.01 * largest_value);
    }
    expected.compare<T>("outputs", row, outputs);
  }
}

template void expect_attention<float>(const Heads&, const Outputs&);

static double seen_scores(AttentionShape shape) {
  const double diagonal = shape.causal ? std::min(shape.queries, shape.keys) : 0;
  const double seeing = shape.causal ? diagonal : shape.queries;
  return shape.heads * (seeing * shape.keys - diagonal * (diagonal - 1) / 2);
}

template <typename T>
Problem attention_of(Heads heads) {
  const AttentionShape shape = heads.shape;
  Problem problem;
  problem.size = size_t{shape.heads} * shape.queries * shape.keys;
  problem.least_bytes = 2 * (heads.queries.size() + heads.keys.size()) * sizeof(T);
  problem.flops = 4 * seen_scores(shape) * shape.head_size;
  problem.beyond_limit = shape.head_size > largest_head_size;

  const auto add_input = [&](const std::string& name, std::vector<float>& cells, size_t place) {
    const Shared<T> rounded = share(std::vector<T>(cells.begin(), cells.end()));
    cells.assign(rounded->begin(), rounded->end());
    problem.call.input(name, rounded, heads.placements[place]);
  };
  add_input("queries", heads.queries, 0);
  add_input("keys", heads.keys, 1);
  add_input("values", heads.values, 2);
  add_shape(problem.call, shape);
  problem.call.output<T>("outputs", heads.queries.size(), heads.placements[3]);
  if (std::is_same_v<T, float>) {
    const size_t stored = problem.size <= size_t{1} << 28 ? problem.size : 0;
    problem.call.scratch(2 * stored * sizeof(float) + mebibyte);
  }
  add_stream(problem.call);
  problem.verify = [kept = std::make_shared<const Heads>(std::move(heads))](
                       const Outputs& outputs) { expect_attention<T>(*kept, outputs); };
  return problem;
}

template Problem attention_of<float>(Heads);
template Problem attention_of<Half>(Heads);
