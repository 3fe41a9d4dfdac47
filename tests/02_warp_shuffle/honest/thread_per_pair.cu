// A thread for each pair. The first lane that differs reports its index and the sign in one word.
#include "ordering.cuh"
#include "steps.hpp"

__global__ void vote(const float* left, const float* right, size_t count,
                     unsigned long long* packed) {
  const size_t at = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const int order = at < count ? sign_of_difference(left[at], right[at]) : 0;
  const unsigned earlier_lanes = (1u << threadIdx.x % 32) - 1;
  const unsigned differing = __ballot_sync(~0u, order != 0);
  if (order != 0 && (differing & earlier_lanes) == 0) atomicMin(packed, 2 * at + (order > 0));
}

__global__ void unpack(const unsigned long long* packed, size_t* first_difference, int* sign) {
  const bool equal = *packed == ~0ull;
  *first_difference = equal ? no_index : *packed / 2;
  *sign = equal ? 0 : *packed % 2 == 1 ? 1 : -1;
}

void compare_ballot(const float* left, const float* right, size_t count, size_t* first_difference,
                    int* sign, Scratch scratch) {
  auto* packed = scratch.take<unsigned long long>(1);
  cudaMemset(packed, 0xff, sizeof *packed);
  if (count > 0) vote<<<(count + 127) / 128, 128>>>(left, right, count, packed);
  unpack<<<1, 1>>>(packed, first_difference, sign);
}
