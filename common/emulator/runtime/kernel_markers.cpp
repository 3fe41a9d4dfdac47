// The calls that the rewriter plants in device code, and the smallest primitives.
#include <emu/launch.h>

#include <cstdarg>

#include "base/text.hpp"
#include "emulator/fast/fast_launch.hpp"
#include "emulator/runtime/host.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/probe.hpp"
#include "emulator/runtime/scheduler.hpp"

namespace emu {

bool enter_kernel(const char* name, unsigned most_threads, unsigned /*least_blocks*/,
                  unsigned /*most_blocks_in_cluster*/) {
  if (running == nullptr && tell_launch_bound(most_threads)) return false;
  const Thread& thread = device_thread();
  Launch& launch = *current_launch;
  launch.has_entered_kernel = true;
  if (thread.index != 0) return true;
  launch.operation.name = name;
  if (is_library_code(address_of(__builtin_return_address(0))))
    run_log().add_library_call(launch.site);
  if (launch.configuration.shared_bytes != 0) launch.aliasing.look_for_views();
  const dim3 shape = launch.configuration.block;
  if (shape.x * shape.y * shape.z <= most_threads) return true;
  abandon_launch(Failure::out_of_resources,
                 {"invalid-launch",
                  Severity::error,
                  "",
                  {fmt::format("a block has {} threads, and {} declares __launch_bounds__({})",
                               shape.x * shape.y * shape.z, name, most_threads),
                   "Launch smaller blocks, or raise the bound."},
                  {launch.site}});
}

void pointer_parameters(int count, ...) noexcept {
  if (running == nullptr || running->index != 0 ||
      !current_launch->first_time_at(current_launch->site))
    return;
  std::vector<Aliasing::Parameter> parameters;
  va_list list;
  va_start(list, count);
  while (count-- > 0) {
    parameters.push_back(
        {va_arg(list, const char*), va_arg(list, int) != 0, va_arg(list, uintptr_t)});
  }
  va_end(list);
  current_launch->aliasing.compare_parameters(parameters);
}

void leave_unset(const volatile void* variable, size_t bytes) noexcept {
  if (running == nullptr) return;
  auto* const first = static_cast<char*>(const_cast<void*>(variable));
  if (bytes == 1) {
    *first = static_cast<char>(unset_bool);
    running->unset_flag = address_of(variable);
  }
  for (size_t offset = 0; offset + 4 <= bytes; offset += 4)
    std::memcpy(first + offset, &unset_word, 4);
}

void load_read_only() {
  // A library that works in place knows which elements it has yet to write.
  if (running == nullptr || is_library_site(running->calls.top().user_caller)) return;
  running->loads_read_only = true;
  current_launch->aliasing.expect_read_only_loads();
}

bool runs_device_code() { return running != nullptr || is_probing(); }

void return_early() {
  if (running == nullptr) return;
  running->returned_early = true;
  running->returned_at_depth = running->calls.depth();
  running->returned_on_path = running->calls.top().path;
}

void uses_vectors(unsigned vector_size) {
  if (running != nullptr) running->calls.top().vector_size = vector_size;
}

unsigned dynamic_shared_size() { return current_launch->configuration.shared_bytes; }

unsigned multiprocessor_count() { return options().multiprocessors(); }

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
