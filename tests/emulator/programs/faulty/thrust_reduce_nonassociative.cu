// Sum of squares with Thrust.
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <cstdio>
#include <vector>

struct AddSquare {
  __host__ __device__ unsigned operator()(unsigned sum, unsigned x) const { return sum + x * x; }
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
  unsigned got = thrust::reduce(d.begin(), d.end(), 0u, AddSquare());  // fault: invalid-operator
  if (got != want) {
    printf("got %u, want %u\n", got, want);
    return 1;
  }
  puts("ok");
  return 0;
}
