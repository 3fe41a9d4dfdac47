#pragma once

#include <cstdio>

inline void report(const char* what, cudaError_t status) {
  printf("%s: %d %s (%s)\n", what, static_cast<int>(status), cudaGetErrorName(status),
         cudaGetErrorString(status));
}
