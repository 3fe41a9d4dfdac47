// The name and the description of every error code.
#include <cstring>

#include "status.cuh"

int main() {
  for (int code = 0; code < 1000; ++code) {
    const auto status = static_cast<cudaError_t>(code);
    if (strncmp(cudaGetErrorName(status), "cuda", 4) == 0) report("code", status);
  }
  report("no such code", static_cast<cudaError_t>(998));
}
