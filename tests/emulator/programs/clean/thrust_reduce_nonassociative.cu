// Sum of squares with Thrust.
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/transform_reduce.h>
#include <cstdio>
#include <vector>

struct Square {
  __host__ __device__ unsigned operator()(unsigned x) const { return x * x; }
};

int main() {
  const int n = 1000;
  std::vector<unsigned> h(n);
  unsigned want = 0;
  for (int i = 0; i < n; i++) {
    h[i] = i % 9 + 1;
    want += h[i] * h[i];
  }
  thrust::device_vector<unsigned> d(h.begin(), h.end());
  unsigned got =
      thrust::transform_reduce(d.begin(), d.end(), Square(), 0u, thrust::plus<unsigned>());
  if (got != want) {
    printf("got %u, want %u\n", got, want);
    return 1;
  }
  puts("ok");
  return 0;
}
