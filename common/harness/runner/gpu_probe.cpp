// Succeeds if a GPU is usable, and prints its compute capability. Otherwise it says why not.
#include <cstdio>

#include "harness/device/device.hpp"

int main() {
  std::string why_not;
  if (const course::Device* device = course::gpu_device(why_not)) {
    std::printf("%.1f\n", device->compute_capability());
    return 0;
  }
  std::puts(why_not.c_str());
  return 1;
}
