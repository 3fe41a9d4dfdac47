// One core's share of a launch. A block stays on the core that started it, where its threads take
// turns, warp by warp.
#pragma once

#include <emu/arrivals.h>
#include <emu/launch.h>
#include <emu/primitives.h>

#include <array>
#include <atomic>
#include <deque>
#include <memory>

#include "emulator/runtime/access.hpp"
#include "emulator/runtime/fibers.hpp"

namespace emu::fast {

constexpr int steps_per_turn = 4096;  // basic blocks, in a program that has its steps counted

struct Warp;

struct Thread {
  Context context = nullptr;
  Warp* warp = nullptr;
  uint3 position{};
  uint8_t lane = 0;
  bool started = false;
  unsigned mask = 0;            // of the warp operation that it waits at, and then its partners
  const void* place = nullptr;  // the __activemask that it waits at
  unsigned fruitless_atomics = 0;
};

// The masks say what each lane is doing. A live lane in none of them waits at a barrier.
struct Warp {
  Thread* threads = nullptr;
  unsigned alive = 0;
  unsigned ready = 0;
  unsigned yielded = 0;     // runs again once nobody else can
  unsigned meeting = 0;     // at a shuffle, vote or __syncwarp
  unsigned converging = 0;  // at __activemask
  std::array<uint64_t, lanes_per_warp> offered{};
  std::array<uint64_t, lanes_per_warp> gathered{};  // what was offered when the lanes last met
};

struct Block {
  uint3 position{};
  std::vector<Thread> threads;
  std::vector<Warp> warps;
  unsigned alive = 0;
  std::unique_ptr<BlockScratch> scratch;
  BarrierVotes votes{};
  BarrierVotes last_votes{};
  std::vector<char> saved_stacks;  // while another block runs
  std::vector<std::vector<char>> saved_shared;
};

// What the cores of a launch share.
struct Grid {
  const Configuration& configuration;
  const BoundKernel& kernel;
  std::atomic<int64_t> free_places;  // for resident blocks
  std::atomic<uint64_t> next_block = 0;
  std::atomic<bool> failed = false;
  uint64_t arrivals = 0;  // at the grid's barrier
};

class Core {
 public:
  Core(Grid& whole_grid, const Stacks& stacks) : grid(whole_grid), stacks_(stacks) {}

  void run();

  // From a thread: others run until its lane is ready and its turn has come.
  void wait(Thread& thread);

  // From a thread that could go on, but may be waiting for another.
  void yield(Thread& thread);

  // From a thread: ends the launch.
  [[noreturn]] void fail();

  // This core's copy of a shared variable, which holds that of the running block. A size of 0
  // stands for the dynamic shared memory.
  void* place_shared(size_t bytes);

  std::span<const std::span<char>> shared_variables() const { return shared_; }

  // From a thread: it is done.
  [[noreturn]] void exit(Thread& thread);

  Grid& grid;
  Block* block = nullptr;  // whose stacks and shared memory are in place

 private:
  std::unique_ptr<Block> start_block();
  void bring_in(Block& next);
  void resume(Thread& next, Context& suspended);
  Thread* choose_next(Warp& current);
  static void thread_main(fibers::transfer_t from);

  const Stacks& stacks_;
  Context host_context_ = nullptr;
  std::unique_ptr<Block> finished_;  // kept for the next block to use
  std::vector<std::span<char>> shared_;
  std::deque<std::vector<char>> shared_storage_;
};

// Null on the host.
inline constinit thread_local Core* core = nullptr;
inline constinit thread_local Thread* running = nullptr;
inline constinit thread_local int64_t steps_left = steps_per_turn;

}  // namespace emu::fast
