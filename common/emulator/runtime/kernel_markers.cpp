// The calls that the rewriter plants in device code, and the smallest primitives.
#include <emu/launch.h>

#include "base/text.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/scheduler.hpp"

namespace emu {

void enter_kernel(const char* name, unsigned most_threads, unsigned /*least_blocks*/) {
  if (device_thread().index != 0) return;
  Launch& launch = *current_launch;
  launch.operation.name = name;
  const dim3 shape = launch.configuration.block;
  if (shape.x * shape.y * shape.z <= most_threads) return;
  abandon_launch(Failure::out_of_resources,
                 {"invalid-launch",
                  Severity::error,
                  "",
                  {fmt::format("a block has {} threads, and {} declares __launch_bounds__({})",
                               shape.x * shape.y * shape.z, name, most_threads),
                   "Launch smaller blocks, or raise the bound."},
                  {launch.site}});
}

bool runs_device_code() { return running != nullptr || in_device_library(); }

void return_early() {
  if (running != nullptr) running->returned_early = true;
}

void uses_vectors(unsigned vector_size) {
  if (running != nullptr) running->calls.top().vector_size = vector_size;
}

void pause() { yield(device_thread()); }

uint64_t ticks() {
  static uint64_t calls = 0;
  return calls += 1000;
}

void trap() {
  device_thread();
  abandon_launch(Failure::trap);
}

}  // namespace emu
