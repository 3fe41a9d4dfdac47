#pragma once

#include <deque>
#include <random>

#include "emulator/control.hpp"
#include "emulator/runtime/aliasing.hpp"
#include "emulator/runtime/races.hpp"
#include "emulator/runtime/release_acquire.hpp"
#include "emulator/runtime/run_log.hpp"
#include "emulator/runtime/span.hpp"
#include "emulator/runtime/streams.hpp"
#include "emulator/runtime/thread.hpp"
#include "emulator/runtime/unset_values.hpp"

namespace emu {

// Why a launch ended early. The host API turns these into CUDA's error codes.
enum class Failure : uint8_t {
  none,
  illegal_address,
  misaligned_address,
  illegal_instruction,
  timeout,
  assertion,
  trap,
  out_of_resources
};

constexpr unsigned max_threads_per_multiprocessor = 2048;
constexpr unsigned max_blocks_per_multiprocessor = 32;

// How many blocks of this launch the device holds at once, by their threads and their dynamic
// shared memory.
size_t blocks_per_multiprocessor(size_t block_size, size_t shared_bytes);

inline Options options_for(const Configuration& configuration) {
  Options settings = options();
  settings.count = settings.count && !configuration.stands_for_library;
  return settings;
}

// A kernel in progress.
struct Launch {
  Launch(const Configuration& launch_configuration, const BoundKernel& bound_kernel,
         Site launch_site, size_t shared_bytes_allowed, Streams::Started started);

  // Runs it to its end and returns true, or until it seems to wait for other work or for the host.
  bool run();

  // What it cost, but for the source lines. `counts` has those.
  LaunchReport report;

  Stamp stamp(const Thread& thread, AccessKind kind, Site at) const {
    return {.block = thread.block->number,
            .time = clock,
            .site = at,
            .thread = thread.index,
            .kind = kind,
            .fenced = thread.ordering.released != nothing_known};
  }
  std::string describe(const Thread& thread) const {
    return describe_thread(stamp(thread, AccessKind::read, 0));
  }
  bool holds_arguments(uintptr_t address) const {
    return address - address_of(kernel.closure) < kernel.closure_size;
  }
  bool owns(uint32_t block) const { return block - operation.first_block < blocks; }
  void made_progress() { last_progress = steps; }

  // Reports the same site once, and spares the caller building the message again.
  bool first_time_at(Site at) { return reported_sites.insert(at).second; }

  const Configuration configuration;
  const BoundKernel kernel;
  const uint64_t blocks = volume(configuration.grid);
  const Site site;
  const size_t shared_limit;
  Operation& operation;
  const Past past;
  const uint32_t seen_by_all_below = streams().host_past().all_below;
  const bool shares_device = streams().several();
  const Options settings = options_for(configuration);
  uint64_t first_span = longest_span;

  uint32_t clock = messages().clock;
  uint64_t steps = 0;
  uint64_t last_progress = 0;
  bool listened = false;    // there has been an atomic or a volatile load since it was last cleared
  bool is_watched = false;  // `unset` or `aliasing` wants to see each access
  bool polls_host_memory = false;
  bool has_met_as_grid = false;
  bool has_entered_kernel = false;
  Failure failure = Failure::none;
  Context host_context = nullptr;
  std::mt19937_64 random;

  HappensBeforeGraph& knowledge = messages().graph;
  ReleaseAcquire release_acquire;
  Races races;
  SiteCounts counts;
  Meter meter;
  UnsetValues unset;
  Aliasing aliasing;
  std::vector<Observation> bad_indices;  // of arrays that may be shared or device variables
  std::unordered_set<Site> reported_sites;
  std::deque<std::unique_ptr<Block>> resident;

 private:
  void begin();
  void end();

  std::vector<uint32_t> shuffled_order_;
  uint64_t started_blocks_ = 0;
};

// The same objects as the constant ones that device code reads.
extern uint3 thread_index asm("threadIdx");
extern uint3 block_index asm("blockIdx");
extern uint3 block_shape asm("blockDim");
extern uint3 grid_shape asm("gridDim");

inline constinit Launch* current_launch = nullptr;

// Ends the launch from one of its threads, and does not come back.
[[noreturn]] void abandon_launch(Failure failure);
[[noreturn]] void abandon_launch(Failure failure, const Observation& cause);

}  // namespace emu
