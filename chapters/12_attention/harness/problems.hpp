// Chapter 12's jobs as calls and their checks, for the executable, the benchmark and the tests.
#pragma once

#include "harness/half.hpp"
#include "harness/problem.hpp"
#include "harness/random.hpp"
#include "shape.hpp"

inline const std::string softmax_job = "softmax";
inline const std::string layer_norm_job = "layer norm";
inline const std::string copy_job = "copy";
template <typename T>
inline const std::string attention_job =
    sizeof(T) == sizeof(float) ? "attention" : "attention of halves";

struct Rows {
  std::vector<float> cells;
  size_t rows;
  size_t columns;
  size_t repeats = 1;  // the step gets all rows this often; the first and last copy are checked
  course::Placement input = {};
  course::Placement output = {};
};

course::Problem softmax_of(Rows scores);
course::Problem layer_norm_of(Rows matrix, std::vector<float> gains, std::vector<float> biases,
                              float epsilon = 1e-5f);
course::Problem copy_of(std::vector<float> cells);

struct Heads {
  AttentionShape shape;
  std::vector<float> queries;
  std::vector<float> keys;
  std::vector<float> values;
  std::array<course::Placement, 4> placements = {};  // of these three and of the outputs
};

// Scores have a standard deviation of about 1.3, and values lie between -1 and 3.
Heads random_heads(AttentionShape shape, course::Random& random);

// For T = float, and for T = Half, which rounds the inputs first. Above 2^28 multiplications, only
// evenly spaced rows are compared with the reference, and the others with the range of the values.
template <typename T>
course::Problem attention_of(Heads heads);

// The relative error that softmax may have in a row of `columns`, at a score that lies `distance`
// below the maximum.
double softmax_tolerance(size_t columns, double distance);

// The outputs named "outputs" must be the attention of `heads`, whose numbers all fit a T.
template <typename T>
void expect_attention(const Heads& heads, const course::Outputs& outputs);

void add_shape(course::Call& call, AttentionShape shape);

// The problems above use the default stream, in which they are timed. This gives them another.
course::Problem in_another_stream(course::Problem problem);
