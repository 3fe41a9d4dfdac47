// What grid_group::sync needs from a launch. The barrier itself is made of block barriers and
// atomics, as a GPU's is, so the scheduler and the race detector need no rule for it.
#include <emu/primitives.h>

#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {

bool is_cooperative_launch() { return current_launch->configuration.cooperative; }

const uint64_t* grid_arrivals() {
  Thread& thread = device_thread();
  if (!is_cooperative_launch()) {
    abandon_launch(Failure::trap,
                   {"invalid-launch",
                    Severity::error,
                    "",
                    {current_launch->describe(thread) + " waits for the whole grid here",
                     "Only a kernel that cudaLaunchCooperativeKernel started may do that."},
                    {thread.calls.user_site(address_of(__builtin_return_address(0)))}});
  }
  static const uint64_t none = 0;
  static auto* const arrivals = static_cast<uint64_t*>(
      place_variable(Space::variable, "the grid's barrier", variable_type<uint64_t>(), &none));
  if (!std::exchange(current_launch->has_met_as_grid, true)) *arrivals = 0;
  return arrivals;
}

}  // namespace emu
