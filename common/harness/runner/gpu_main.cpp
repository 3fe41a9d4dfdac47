#include <cstdio>

#include "harness/runner/serve.hpp"

int main() {
  std::string why_not;
  course::Device* gpu = course::gpu_device(why_not);
  if (gpu != nullptr) return course::serve(*gpu);
  std::fprintf(stderr, "no GPU is usable: %s\n", why_not.c_str());
  return 1;
}
