// Computes causal attention in one kernel, and never stores a score. A thread owns a query, and
// keeps a running maximum, sum and output, which it rescales as the maximum grows.
// It gives away step 12.5, so write that first.
// Run it with a GPU, or without one. An optional argument sets the number of queries and keys.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/12_attention/example.cu
#include <cuda_runtime.h>

#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr int head_size = 16;
constexpr float scale = 0.25f;  // 1 / sqrt(head_size)
constexpr unsigned block_size = 128;

// One position of the sequence.
struct Token {
  float query[head_size];
  float key[head_size];
  float value[head_size];
};

__global__ void attend(const Token* tokens, size_t count, float* outputs) {
  const size_t own = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (own >= count) return;
  const Token token = tokens[own];

  float largest = -FLT_MAX;
  float total = 0;
  float running[head_size] = {};
  for (size_t other = 0; other <= own; ++other) {  // the causal mask: no token sees a later one
    float score = 0;
    for (int i = 0; i < head_size; ++i) score += token.query[i] * tokens[other].key[i] * scale;

    const float raised = fmaxf(largest, score);
    const float old_share = expf(largest - raised);  // 1, unless the maximum has just grown
    const float new_share = expf(score - raised);
    largest = raised;
    total = total * old_share + new_share;
    for (int i = 0; i < head_size; ++i) {
      running[i] = running[i] * old_share + tokens[other].value[i] * new_share;
    }
  }
  for (int i = 0; i < head_size; ++i) outputs[own * head_size + i] = running[i] / total;
}

// The definition, in double. These scores are at most 4 in size, so exp cannot overflow.
std::vector<double> attend_on_cpu(const std::vector<Token>& tokens, size_t own) {
  std::vector<double> output(head_size);
  double total = 0;
  for (size_t other = 0; other <= own; ++other) {
    double dot = 0;
    for (int i = 0; i < head_size; ++i) dot += double{tokens[own].query[i]} * tokens[other].key[i];
    const double weight = std::exp(dot * scale);
    total += weight;
    for (int i = 0; i < head_size; ++i) output[i] += weight * tokens[other].value[i];
  }
  for (double& cell : output) cell /= total;
  return output;
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(1);
}

size_t read_count(int argc, char** argv) {
  if (argc < 2) return 301;
  char* end = nullptr;
  const long long count = std::strtoll(argv[1], &end, 10);
  if (end != argv[1] && *end == '\0' && count >= 0 && count <= 100'000) return count;
  std::fprintf(stderr, "the count must be a whole number from 0 to 100000, not %s\n", argv[1]);
  std::exit(2);
}

int main(int argc, char** argv) {
  const size_t count = read_count(argc, argv);
  std::vector<Token> tokens(count);
  std::mt19937 generator(12);
  std::uniform_real_distribution<float> number(-1, 1);
  for (Token& token : tokens) {
    for (float& cell : token.query) cell = number(generator);
    for (float& cell : token.key) cell = number(generator);
    for (float& cell : token.value) cell = number(generator);
  }

  std::vector<float> outputs(count * head_size);
  const size_t output_bytes = outputs.size() * sizeof(float);
  Token* device_tokens = nullptr;
  float* device_outputs = nullptr;
  check(cudaMalloc(&device_tokens, count * sizeof(Token)), "allocate the tokens");
  check(cudaMalloc(&device_outputs, output_bytes), "allocate the outputs");
  check(cudaMemcpy(device_tokens, tokens.data(), count * sizeof(Token), cudaMemcpyHostToDevice),
        "copy the tokens");
  attend<<<count / block_size + 1, block_size>>>(device_tokens, count, device_outputs);
  check(cudaGetLastError(), "launch attend");
  check(cudaMemcpy(outputs.data(), device_outputs, output_bytes, cudaMemcpyDeviceToHost),
        "copy the outputs");
  check(cudaFree(device_tokens), "free the tokens");
  check(cudaFree(device_outputs), "free the outputs");
  std::printf("%zu tokens, and %zu scores that were never stored\n", count,
              count * (count + 1) / 2);

  for (size_t own = 0; own < count; ++own) {
    // The values are at most 1 in size, and each key adds a few roundings. A NaN fails the test.
    const double tolerance = FLT_EPSILON * (256 + 4 * own);
    const std::vector<double> expected = attend_on_cpu(tokens, own);
    for (int i = 0; i < head_size; ++i) {
      if (std::fabs(outputs[own * head_size + i] - expected[i]) <= tolerance) continue;
      std::fprintf(stderr, "mismatch: the CPU found %.6f in column %d of token %zu\n", expected[i],
                   i, own);
      return 1;
    }
  }
  std::puts("ok");
}
