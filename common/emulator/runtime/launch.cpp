// Which block runs when.
#include "emulator/runtime/launch.hpp"

#include <numeric>

#include "emulator/runtime/block_pool.hpp"
#include "emulator/runtime/observer.hpp"
#include "emulator/runtime/scheduler.hpp"

namespace emu {

uint3 thread_index;
uint3 block_index;
uint3 block_shape;
uint3 grid_shape;

namespace {

// Programs written for a large GPU may have dozens of blocks wait for each other, so the usual
// order admits many more than the two multiprocessors would.
size_t most_resident(const Options& settings, unsigned block_size) {
  constexpr unsigned generous_thread_limit = 1 << 16;
  const size_t room = settings.multiprocessors() * blocks_per_multiprocessor(block_size, 0);
  if (settings.order != BlockOrder::forward) return room;
  return std::max<size_t>(room, generous_thread_limit / std::max(block_size, 32u));
}

// The block has just run, so all that the launch has counted since the last time is its own.
void attribute_counts(Launch& launch, Block& block) {
  Counts total;
  for (const auto& [site, counts] : launch.counts) total += counts;
  for (size_t index = 0; index < total.values.size(); ++index) {
    block.counts.values[index] += total.values[index] - launch.report.counts.values[index];
    uint64_t& most = launch.report.busiest_block.values[index];
    most = std::max(most, block.counts.values[index]);
  }
  launch.report.counts = total;
}

}  // namespace

size_t blocks_per_multiprocessor(size_t block_size, size_t shared_bytes) {
  constexpr size_t reserved = 1024;
  const size_t threads = (block_size + warpSize - 1) / warpSize * warpSize;
  return std::min({size_t{max_blocks_per_multiprocessor}, max_threads_per_multiprocessor / threads,
                   (max_dynamic_shared_bytes + reserved) / (shared_bytes + reserved)});
}

Launch::Launch(const Configuration& launch_configuration, const BoundKernel& bound_kernel,
               Site launch_site, size_t shared_bytes_allowed, Streams::Started started)
    : configuration(launch_configuration),
      kernel(bound_kernel),
      site(launch_site),
      shared_limit(shared_bytes_allowed),
      operation(started.operation),
      past(started.past),
      random(settings.seed + operation.first_block) {
  operation.is_kernel = true;
  operation.grid = configuration.grid;
  operation.block = configuration.block;
}

void Launch::begin() {
  // Messages are kept only while somebody who has not waited for their senders could read them.
  const bool follows_all =
      past.all_below == operation.first_block && !shares_device && !messages().reach_the_host;
  if (follows_all || seen_by_all_below == operation.first_block) messages() = {};
  first_span = longest_span;
  meter.begin();
  shuffled_order_.resize(settings.order == BlockOrder::shuffled ? blocks : 0);
  std::iota(shuffled_order_.begin(), shuffled_order_.end(), 0);
  std::ranges::shuffle(shuffled_order_, random);
}

bool Launch::run() {
  current_launch = this;
  if (started_blocks_ == 0) begin();
  clock = messages().clock;
  grid_shape = configuration.grid;
  block_shape = configuration.block;
  resize_dynamic_shared_memory(configuration.shared_bytes);

  // A block runs until it is done or gets nowhere. Then a new one gets a turn, then an old one.
  constexpr uint64_t steps_before_others = 1 << 16;
  const uint64_t resumed_at = steps;
  const bool shuffled = settings.order == BlockOrder::shuffled;
  const size_t room = most_resident(settings, volume(configuration.block));
  for (bool new_first = true; failure == Failure::none; new_first = !new_first) {
    if (steps - std::max(last_progress, resumed_at) > steps_before_others &&
        (streams().several() || polls_host_memory)) {
      messages().clock = clock;
      current_launch = nullptr;
      return false;
    }
    if (started_blocks_ < blocks && resident.size() < room && (new_first || resident.empty())) {
      uint64_t index =
          settings.order == BlockOrder::reverse ? blocks - 1 - started_blocks_ : started_blocks_;
      if (shuffled) index = shuffled_order_[started_blocks_];
      ++started_blocks_;
      resident.push_front(take_block(configuration.block));
      start_block(*resident.front(), operation.first_block + index,
                  position_in(configuration.grid, index));
      made_progress();
    } else if (resident.empty()) {
      break;
    } else if (shuffled) {
      std::swap(resident.front(), resident[random() % resident.size()]);
    }

    block_index = resident.front()->position;
    run_block(*resident.front());
    if (settings.count) attribute_counts(*this, *resident.front());
    races.settle_equal_stores();
    if (observer != nullptr) observer->block_paused();
    std::unique_ptr<Block> block = std::move(resident.front());
    resident.pop_front();
    if (block->alive == 0) {
      if (settings.count) meter.finish(*block);
      return_block(std::move(block));
    } else {
      resident.push_back(std::move(block));
    }
  }
  end();
  return true;
}

void Launch::end() {
  for (std::unique_ptr<Block>& block : resident) return_block(std::move(block));

  races.report();
  for (const Observation& index : bad_indices) {
    if (failure != Failure::illegal_address) run_log().add(index);
  }
  if (observer != nullptr) observer->launch_ended();
  aliasing.report();
  unset.report();
  messages().clock = clock;
  if (settings.count) {
    report.span = longest_span - first_span + 1;  // the launch is a step too
    report.workload = meter.workload(report.span);
  }
  current_launch = nullptr;
}

void abandon_launch(Failure failure) {
  current_launch->failure = failure;
  leave_block();
  __builtin_unreachable();
}

void abandon_launch(Failure failure, const Observation& cause) {
  run_log().add(cause);
  abandon_launch(failure);
}

}  // namespace emu
