#include "harness/device/device.hpp"

namespace course {

Device* gpu_device(std::string& why_not) {
  why_not = "this build has no GPU code, since it found no GPU or no CUDA Toolkit";
  return nullptr;
}

}  // namespace course
