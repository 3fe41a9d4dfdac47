// Negates an array with thrust::transform on raw pointers.
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/transform.h>
#include <cstdio>
#include <vector>

int main() {
  const int n = 500;
  std::vector<int> h(n), got(n);
  for (int i = 0; i < n; i++) h[i] = i * 7 % 101 + 1;
  int* d_data;
  cudaMalloc(&d_data, n * sizeof(int));
  cudaMemcpy(d_data, h.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  const thrust::negate<int> negate;
  thrust::transform(thrust::device, d_data, d_data + n, got.data(), negate);  // fault: host-pointer
  cudaFree(d_data);
  for (int i = 0; i < n; i++)
    if (got[i] != -h[i]) {
      printf("element %d: got %d\n", i, got[i]);
      return 1;
    }
  puts("ok");
  return 0;
}
