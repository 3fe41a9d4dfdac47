#include <malloc.h>

#include <stdexcept>

#include "harness/device/cuda_device.hpp"

namespace course {
namespace {

class EmulatorDevice : public CudaDevice<Backend::emulator> {
 public:
  char* allocate(const Argument& argument, size_t bytes, size_t skew) override {
    return static_cast<char*>(emu::allocate_array(argument.name, argument.element_size, bytes, skew,
                                                  argument.placement.pinned));
  }
  void release(char* memory, size_t /*skew*/, bool pinned) override { free_memory(memory, pinned); }

  void read_pinned(void* to, const void* from, size_t bytes) override {
    emu::check_host_read(from, bytes);
    std::memcpy(to, from, bytes);
  }

  // Fresh memory is poisoned already, and writing it would hide that the step has not.
  void poison(void* /*memory*/, size_t /*bytes*/) override {}
  size_t guard_bytes() const override { return emu::options().fast ? guard_zone : 0; }

  void prepare(const Call& call) override {
    emu::options() = call.emulator;
    // Most of an array's shadow is never touched. Fresh pages cost nothing then, but calloc would
    // learn to reuse its heap, and clear that for every call.
    if (!call.emulator.fast) mallopt(M_MMAP_THRESHOLD, 1 << 17);
  }
  void begin_call() override {
    cudaDeviceSynchronize();
    emu::take_report(false);  // the harness's copies are not the step's
  }
  emu::Report end_call(const Call& call) override { return emu::take_report(call.emulator.count); }

  double time(const std::function<void()>& /*work*/) override {
    throw std::logic_error("the emulator has no GPU time to give");
  }
};

}  // namespace

Device& emulator_device() {
  static EmulatorDevice device;
  return device;
}

}  // namespace course
