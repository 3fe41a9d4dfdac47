// Succeeds if a GPU is usable, and otherwise says why not.
#include <cstdio>

#include "harness/device/device.hpp"

int main() {
  std::string why_not;
  if (course::gpu_device(why_not) != nullptr) return 0;
  std::puts(why_not.c_str());
  return 1;
}
