#include "emulator/fast/core.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "emulator/control.hpp"
#include "emulator/fast/fast_launch.hpp"
#include "emulator/runtime/position.hpp"

namespace emu::fast {

// The same objects as the constant ones that device code reads.
constinit thread_local uint3 thread_index asm("_Z9threadIdxB4fast") = {};
constinit thread_local uint3 block_index asm("_Z8blockIdxB4fast") = {};
constinit thread_local uint3 block_shape asm("_Z8blockDimB4fast") = {};
constinit thread_local uint3 grid_shape asm("_Z7gridDimB4fast") = {};

namespace {

constexpr size_t shared_guard = 16'384;  // bytes of poison after each shared variable

// An overrun starts at the end, so a few bytes of the guard tell.
bool is_overrun(std::span<char> variable) {
  return std::any_of(variable.data() + variable.size(), variable.data() + variable.size() + 16,
                     [](char byte) { return byte != poison_byte; });
}

std::unique_ptr<Block> new_block(dim3 shape) {
  auto block = std::make_unique<Block>();
  block->threads.resize(volume(shape));
  block->warps.resize((volume(shape) + lanes_per_warp - 1) / lanes_per_warp);
  for (unsigned index = 0; index < block->threads.size(); ++index) {
    Thread& thread = block->threads[index];
    thread.warp = &block->warps[index / lanes_per_warp];
    thread.lane = index % lanes_per_warp;
    thread.position = position_in(shape, index);
    if (thread.lane == 0) thread.warp->threads = &thread;
  }
  return block;
}

[[gnu::always_inline]] inline Thread* take_ready_lane(Warp& warp) {
  Thread& thread = warp.threads[std::countr_zero(warp.ready)];
  warp.ready &= warp.ready - 1;
  // A block's stacks do not fit into the first-level cache, and the order of lanes is known.
  if (warp.ready != 0) {
    const char* after = static_cast<char*>(warp.threads[std::countr_zero(warp.ready)].context);
    for (int line = 0; line < 3; ++line) __builtin_prefetch(after + 64 * line);
  }
  return &thread;
}

// No lane is ready, so all have read what they gathered the last time.
void release_lanes(Warp& warp) {
  for (unsigned untried = warp.meeting; untried != 0;) {
    const unsigned mask = warp.threads[std::countr_zero(untried)].mask;
    unsigned arrived = 0;
    for (const unsigned lane : Lanes(untried))
      arrived |= unsigned{warp.threads[lane].mask == mask} << lane;
    untried &= ~arrived;
    if (arrived != (mask & warp.alive)) continue;
    for (const unsigned lane : Lanes(arrived)) warp.threads[lane].mask = arrived;
    warp.ready |= arrived;
  }
  if (warp.ready != 0) {
    warp.meeting &= ~warp.ready;
    warp.gathered = warp.offered;
  } else if (warp.converging != 0) {
    const void* place = warp.threads[std::countr_zero(warp.converging)].place;
    for (const unsigned lane : Lanes(warp.converging)) {
      warp.ready |= unsigned{warp.threads[lane].place == place} << lane;
    }
    for (const unsigned lane : Lanes(warp.ready)) warp.threads[lane].mask = warp.ready;
    warp.converging &= ~warp.ready;
  }
}

}  // namespace

[[gnu::always_inline]] inline void Core::resume(Thread& next, Context& suspended) {
  running = &next;
  thread_index = next.position;
  steps_left = steps_per_turn;
  if (std::exchange(next.started, true)) return switch_to(next.context, suspended);
  fibers::jump_fcontext(next.context, &suspended);
}

// Null when the block is done, or all of its threads wait.
[[gnu::noinline]] Thread* Core::choose_next(Warp& current) {
  release_lanes(current);
  for (Warp* warp = &current; warp != block->warps.data() + block->warps.size(); ++warp) {
    if (warp->ready != 0) return take_ready_lane(*warp);
  }
  if (block->alive == 0 || block->votes.arrived != block->alive) return nullptr;
  block->last_votes = std::exchange(block->votes, {});
  for (Warp& warp : block->warps) warp.ready = warp.alive;
  return choose_next(block->warps.front());
}

void Core::wait(Thread& thread) {
  Warp& warp = *thread.warp;
  Thread* next = warp.ready != 0 ? take_ready_lane(warp) : choose_next(warp);
  steps_left = steps_per_turn;
  if (next == nullptr) {
    switch_to(host_context_, thread.context);
  } else if (next != &thread) {
    resume(*next, thread.context);
  }
}

void Core::yield(Thread& thread) {
  thread.warp->yielded |= 1U << thread.lane;
  wait(thread);
}

void Core::fail() {
  grid.failed = true;
  switch_to(host_context_, running->context);
  __builtin_unreachable();
}

void Core::thread_main(fibers::transfer_t from) {
  store_suspended(from);
  Thread& thread = *running;
  core->grid.kernel.run(core->grid.kernel.closure);
  core->exit(thread);
}

void Core::exit(Thread& thread) {
  --block->alive;
  thread.warp->alive &= ~(1U << thread.lane);
  wait(thread);  // for ever
  __builtin_unreachable();
}

void* Core::place_shared(size_t bytes) {
  if (bytes == 0 && !shared_.empty()) return shared_.front().data();
  constexpr size_t alignment = 1024;
  if (bytes == 0) bytes = grid.configuration.shared_bytes;
  std::vector<char>& storage =
      shared_storage_.emplace_back(alignment + bytes + shared_guard, poison_byte);
  char* begin = storage.data() + -reinterpret_cast<uintptr_t>(storage.data()) % alignment;
  return shared_.emplace_back(begin, bytes).data();
}

// A new block has saved nothing, and finds its shared memory poisoned.
void Core::bring_in(Block& next) {
  Block* const other = std::exchange(block, &next);
  if (other == &next) return;
  if (other != nullptr) {
    stacks_.save(std::span(other->threads), other->saved_stacks);
    other->saved_shared.clear();
    for (const std::span<char> variable : shared_) {
      other->saved_shared.emplace_back(variable.begin(), variable.end());
    }
  }
  if (!next.saved_stacks.empty()) stacks_.restore(std::span(next.threads), next.saved_stacks);
  for (size_t index = 0; index < shared_.size(); ++index) {
    if (index < next.saved_shared.size()) {
      std::ranges::copy(next.saved_shared[index], shared_[index].begin());
    } else {
      std::memset(shared_[index].data(), poison_byte, shared_[index].size());
    }
  }
  block_index = next.position;
}

// Null if no block is left, or the device has no room for one.
std::unique_ptr<Block> Core::start_block() {
  const uint64_t blocks = volume(grid.configuration.grid);
  const uint64_t index = grid.free_places-- > 0 ? grid.next_block++ : blocks;
  if (index >= blocks) {
    ++grid.free_places;
    return nullptr;
  }
  std::unique_ptr<Block> fresh =
      finished_ ? std::move(finished_) : new_block(grid.configuration.block);
  fresh->position = position_in(grid.configuration.grid, index);
  fresh->alive = fresh->threads.size();
  fresh->saved_stacks.clear();
  fresh->saved_shared.clear();
  fresh->scratch.reset();
  bring_in(*fresh);
  for (size_t number = 0; number < fresh->threads.size(); ++number) {
    Thread& thread = fresh->threads[number];
    thread.context = stacks_.fresh_context(number, thread_main);
    thread.started = false;
    thread.fruitless_atomics = 0;
    thread.warp->yielded = thread.warp->alive |= 1U << thread.lane;
  }
  return fresh;
}

// A block runs until it is done or all of its threads wait. Then a new one gets a turn, then an
// old.
void Core::run() {
  core = this;
  grid_shape = grid.configuration.grid;
  block_shape = grid.configuration.block;
  place_shared(0);

  // The lanes of a block may wait for each other too, and moving a block aside costs many rounds.
  constexpr int rounds_per_turn = 4;
  std::deque<std::unique_ptr<Block>> waiting;
  for (bool new_first = true; !grid.failed; new_first = !new_first) {
    std::unique_ptr<Block> next = new_first || waiting.empty() ? start_block() : nullptr;
    if (next == nullptr) {
      if (waiting.empty()) return;
      next = std::move(waiting.front());
      waiting.pop_front();
      std::this_thread::yield();  // to the cores that it waits for, if they have to share this one
      bring_in(*next);
    }
    for (int round = 0; round < rounds_per_turn && next->alive != 0 && !grid.failed; ++round) {
      for (Warp& warp : next->warps) warp.ready = std::exchange(warp.yielded, 0);
      const auto first = std::ranges::find_if(next->warps, &Warp::ready);
      if (first == next->warps.end()) {
        grid.failed = true;
      } else {
        resume(*take_ready_lane(*first), host_context_);
      }
    }
    if (std::ranges::any_of(shared_, is_overrun)) grid.failed = true;
    if (next->alive != 0) {
      waiting.push_back(std::move(next));
    } else {
      finished_ = std::move(next);
      block = nullptr;
      ++grid.free_places;
    }
  }
}

}  // namespace emu::fast

// Each launch has host threads of its own, so its kernel declares its shared variables anew.
bool emu::run_fast(const Configuration& configuration, const BoundKernel& kernel,
                   size_t resident_blocks, unsigned cores) {
  static auto& stacks = *new std::deque<Stacks>;
  if (cores == 0) cores = std::max(1U, std::thread::hardware_concurrency());
  cores = std::min<uint64_t>(cores, volume(configuration.grid));
  while (stacks.size() < cores) stacks.emplace_back();

  fast::Grid grid{configuration, kernel, static_cast<int64_t>(resident_blocks)};
  std::vector<std::jthread> threads(cores);
  for (unsigned index = 0; index < cores; ++index) {
    threads[index] = std::jthread([&, index] { fast::Core(grid, stacks[index]).run(); });
  }
  threads.clear();
  return !grid.failed;
}
