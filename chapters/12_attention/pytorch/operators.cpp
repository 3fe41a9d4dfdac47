// Steps 12.2, 12.3 and 12.6 as PyTorch operators, through the stable ABI of PyTorch 2.10 and later.
// Only this file includes PyTorch's headers, so the steps compile as quickly as ever.
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/c/shim.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>

#include <climits>
#include <string>

#include "steps.hpp"

namespace {

using torch::headeronly::ScalarType;
using torch::stable::Tensor;

std::string shape_of(const Tensor& tensor) {
  std::string sizes;
  for (const int64_t size : tensor.sizes())
    sizes += (sizes.empty() ? "" : ", ") + std::to_string(size);
  return '(' + sizes + ')';
}

// The size of a dimension, counted from the end: -1 is the last.
int64_t size_at(const Tensor& tensor, int64_t dimension) {
  return tensor.size(tensor.dim() + dimension);
}

// To a step, all but the last `dimensions` dimensions are one, of this size.
int64_t leading_size(const Tensor& tensor, int64_t dimensions) {
  int64_t product = 1;
  for (int64_t each = 0; each < tensor.dim() - dimensions; ++each) product *= tensor.size(each);
  return product;
}

// A step takes rows that follow each other without gaps. Any other view is copied.
Tensor checked_input(const char* name, const Tensor& tensor, ScalarType type, int64_t dimensions,
                     const Tensor& first) {
  STD_TORCH_CHECK(tensor.is_cuda() && tensor.get_device_index() == first.get_device_index(), name,
                  " must be on the same GPU as the other arguments");
  STD_TORCH_CHECK(tensor.scalar_type() == type, name, " must be ",
                  type == ScalarType::Half ? "float16" : "float32");
  STD_TORCH_CHECK(tensor.dim() >= dimensions, name, " has too few dimensions: ", shape_of(tensor));
  bool fits = leading_size(tensor, dimensions) <= INT_MAX;
  for (const int64_t size : tensor.sizes()) fits = fits && size <= INT_MAX;
  STD_TORCH_CHECK(fits, name, " has 2^31 or more rows or columns: ", shape_of(tensor));
  return torch::stable::contiguous(tensor);
}

// Calls step(stream) on the tensor's GPU, with the stream into which PyTorch puts its own work now.
template <typename Step>
void launch_beside(const Tensor& tensor, Step step) {
  const torch::stable::accelerator::DeviceGuard on_its_gpu(tensor.get_device_index());
  void* stream = nullptr;
  TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(tensor.get_device_index(), &stream));
  step(static_cast<cudaStream_t>(stream));
  const cudaError_t error = cudaGetLastError();
  STD_TORCH_CHECK(error == cudaSuccess, "the step's launch failed: ", cudaGetErrorString(error));
}

template <typename T>
T* data_of(const Tensor& tensor) {
  return static_cast<T*>(tensor.data_ptr());
}

Tensor softmax_operator(const Tensor& any_scores) {
  const Tensor scores = checked_input("scores", any_scores, ScalarType::Float, 1, any_scores);
  Tensor weights = torch::stable::empty_like(scores);
  launch_beside(scores, [&](cudaStream_t stream) {
    softmax_online(data_of<float>(scores), leading_size(scores, 1), size_at(scores, -1),
                   data_of<float>(weights), stream);
  });
  return weights;
}

Tensor layer_norm_operator(const Tensor& any_matrix, const Tensor& any_gains,
                           const Tensor& any_biases, double epsilon) {
  const Tensor matrix = checked_input("matrix", any_matrix, ScalarType::Float, 1, any_matrix);
  const Tensor gains = checked_input("gains", any_gains, ScalarType::Float, 1, matrix);
  const Tensor biases = checked_input("biases", any_biases, ScalarType::Float, 1, matrix);
  const int64_t columns = size_at(matrix, -1);
  STD_TORCH_CHECK(gains.numel() == columns && biases.numel() == columns, "a matrix of ",
                  shape_of(matrix), " needs a gain and a bias for each column, not ",
                  shape_of(gains), " and ", shape_of(biases));
  Tensor normalised = torch::stable::empty_like(matrix);
  launch_beside(matrix, [&](cudaStream_t stream) {
    layer_norm(data_of<float>(matrix), leading_size(matrix, 1), columns, data_of<float>(gains),
               data_of<float>(biases), static_cast<float>(epsilon), data_of<float>(normalised),
               stream);
  });
  return normalised;
}

// Only the number of rows may differ.
bool have_same_heads(const Tensor& queries, const Tensor& keys) {
  if (queries.dim() != keys.dim()) return false;
  for (int64_t each = 0; each < queries.dim(); ++each) {
    if (each != queries.dim() - 2 && queries.size(each) != keys.size(each)) return false;
  }
  return true;
}

Tensor attention_operator(const Tensor& any_queries, const Tensor& any_keys,
                          const Tensor& any_values, bool causal) {
  const Tensor queries = checked_input("queries", any_queries, ScalarType::Half, 2, any_queries);
  const Tensor keys = checked_input("keys", any_keys, ScalarType::Half, 2, queries);
  const Tensor values = checked_input("values", any_values, ScalarType::Half, 2, queries);
  STD_TORCH_CHECK(have_same_heads(queries, keys) && keys.sizes().equals(values.sizes()),
                  "queries of ", shape_of(queries), ", keys of ", shape_of(keys), " and values of ",
                  shape_of(values), " do not fit together");
  const AttentionShape shape = {static_cast<unsigned>(leading_size(queries, 2)),
                                static_cast<unsigned>(size_at(queries, -2)),
                                static_cast<unsigned>(size_at(keys, -2)),
                                static_cast<unsigned>(size_at(queries, -1)), causal};
  STD_TORCH_CHECK(shape.head_size <= largest_head_size, "the head size may be at most ",
                  largest_head_size, ", not ", shape.head_size);
  Tensor outputs = torch::stable::empty_like(queries);
  launch_beside(queries, [&](cudaStream_t stream) {
    attention_tensor_cores(data_of<half>(queries), data_of<half>(keys), data_of<half>(values),
                           shape, data_of<half>(outputs), stream);
  });
  return outputs;
}

}  // namespace

STABLE_TORCH_LIBRARY(course, library) {
  library.def("softmax(Tensor scores) -> Tensor");
  library.def(
      "layer_norm(Tensor matrix, Tensor gains, Tensor biases, float epsilon=1e-5) -> Tensor");
  library.def("attention(Tensor queries, Tensor keys, Tensor values, bool causal=False) -> Tensor");
}

STABLE_TORCH_LIBRARY_IMPL(course, CUDA, library) {
  library.impl("softmax", TORCH_BOX(&softmax_operator));
  library.impl("layer_norm", TORCH_BOX(&layer_norm_operator));
  library.impl("attention", TORCH_BOX(&attention_operator));
}
