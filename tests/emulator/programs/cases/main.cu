#include "case.cuh"

Cases& cases() {
  static Cases all;
  return all;
}

int main(int argc, char** argv) {
  if (argc != 2 || cases().count(argv[1]) == 0) {
    fprintf(stderr, "usage: %s CASE\n", argv[0]);
    return 2;
  }
  cases()[argv[1]]();
  const cudaError_t status = cudaDeviceSynchronize();
  puts(status == cudaSuccess ? "ok" : cudaGetErrorName(status));
}
