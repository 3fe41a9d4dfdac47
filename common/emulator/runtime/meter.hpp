// Follows the instructions of a launch's warps, as warp_costs.cpp replays them, and adds up its
// workload: what reaches each unit and each level of memory, and what the warps wait for.
#pragma once

#include <unordered_map>

#include "emulator/estimate/workload.hpp"
#include "emulator/runtime/request.hpp"

namespace emu {

struct Block;
struct Warp;

// Where a load's value comes from.
enum class Level : uint8_t { none, shared, l1, l2, memory };

struct WarpMeter {
  Demands waits;  // since the last barrier
  unsigned steps = 0;
  // Loads that do not depend on each other are in flight together, and are waited for once.
  Level slowest_load = Level::none;
  Site slowest_load_at = 0;
  unsigned loads_in_flight = 0;
  float round = 0;      // see Arithmetic
  unsigned rounds = 0;  // of loops that are not unrolled whole
  bool has_indexed_atomics = false;
  bool spins = false;
  Site last_load_at = 0;
  uint64_t last_address = 0;
  uint64_t last_stride = 0;
};

// The place that is updated most.
struct Hottest {
  std::unordered_map<uint64_t, uint32_t> updates;
  uint32_t most = 0;
  Site site = 0;

  void add(uint64_t place, unsigned count, Site at);
};

struct BlockMeter {
  Demands demands;
  Hottest swapped_words;
  uint64_t steps = 0;
  uint32_t started_at = 0;  // by the clock of the sectors
};

struct SiteDemands {
  Demands demands;
  uint64_t last_shared_address = 0;
  unsigned last_round = 0;
};

class Meter {
 public:
  void begin();
  static void start(Block& block);
  void instruction(Warp& warp, const Event& event, unsigned lanes);  // one that is no access
  void global_access(Warp& warp, const Event& event, const Request& request,
                     const DistinctUnits& sectors);
  void shared_access(Warp& warp, const Event& event, const Request& request, unsigned passes);
  void constant_load(Warp& warp, const Event& event, const Request& request);
  void divergence(Warp& warp, Site site);
  void barrier(Block& block, Site site);
  void finish(Block& block);

  Workload workload(uint64_t span);

  bool loads_pass_stores = false;  // the kernel's pointers are __restrict__
  std::unordered_map<Site, SiteDemands> sites;

 private:
  void turn_to(Warp& warp, Site site);
  void add(Demand demand, double amount);
  void add_wait(Demand demand, double amount);
  void issue(double instructions);
  void start_load(const Request& request, Level level);
  void wait_for_loads();
  bool is_repeated_poll(const Request& request);
  Level visit_l2(uint64_t sector, bool reads, bool writes);
  void global_load(const Request& request, const DistinctUnits& sectors);
  void global_atomic(const Request& request, const DistinctUnits& sectors);
  unsigned turns_of_atomic(const Request& request, unsigned lanes) const;
  void meet(Block& block);

  // Those of the instruction at hand.
  WarpMeter* warp_ = nullptr;
  BlockMeter* block_ = nullptr;
  SiteDemands* site_ = nullptr;
  Site at_ = 0;

  uint32_t started_at_ = 0;
  uint32_t distinct_sectors_ = 0;
  uint64_t most_steps_ = 0;
  Hottest slices_;
  Hottest float_sectors_;
  Hottest swapped_words_;
  Workload workload_;
};

}  // namespace emu
