#include "runtime/scripted_launch.hpp"

#include "emulator/runtime/barriers_and_shuffles.hpp"
#include "emulator/runtime/block_pool.hpp"
#include "emulator/runtime/scheduler.hpp"

namespace emu::test {

// Any other site would be looked up with addr2line. So a launch remembers one race, the gravest.
static constexpr Site nowhere = 0;

// Blocks that run one after another use the same shadow for their shared memory, as both do here.
ScriptedLaunch::ScriptedLaunch(Space space) : array_(*allocate(Space::device, bytes, nowhere)) {
  array_.space = space;
  array_.name = "array";
  array_.type.element_size = 4;
  options().count = false;
  next_launch();
}

ScriptedLaunch::~ScriptedLaunch() {
  end_launch();
  array_.space = Space::device;
  release(array_, nowhere);
}

void ScriptedLaunch::end_launch() {
  for (std::unique_ptr<Block>& block : blocks_) return_block(std::move(block));
  blocks_.clear();
  current_launch = nullptr;
}

void ScriptedLaunch::next_launch() {
  end_launch();
  launch_ = std::make_unique<Launch>(configuration_, kernel_, nowhere, 0,
                                     streams().start(streams().default_stream(), "kernel", blocks));
  current_launch = launch_.get();
  for (unsigned index = 0; index < blocks; ++index) {
    start_block(*blocks_.emplace_back(take_block(configuration_.block)),
                current_launch->operation.first_block + index, {index, 0, 0});
  }
}

void ScriptedLaunch::check(Who who, const Access& access) {
  current_launch->races.check(thread(who), array_, *array_.shadow, access);
  if (writes(access.kind)) {
    std::memset(reinterpret_cast<void*>(access.address), last_value_, access.size);
  }
  current_launch->races.settle_equal_stores();
}

void ScriptedLaunch::access(Who who, AccessKind kind, size_t offset, size_t size) {
  if (writes(kind)) ++last_value_;
  check(who, {array_.begin + offset, size, kind, nowhere});
}

void ScriptedLaunch::read(Who who, size_t offset, size_t size) {
  access(who, AccessKind::read, offset, size);
}

void ScriptedLaunch::write(Who who, size_t offset, size_t size) {
  access(who, AccessKind::write, offset, size);
}

void ScriptedLaunch::write_same_value(Who who) {
  check(who, {array_.begin, 4, AccessKind::write, nowhere});
}

void ScriptedLaunch::atomic(Who who, size_t offset, Order order, Scope scope) {
  const uintptr_t address = array_.begin + offset;
  current_launch->release_acquire.received(thread(who), address, order, scope);
  ++last_value_;
  check(who, {address, 4, AccessKind::atomic_write, nowhere, scope == Scope::block});
  current_launch->release_acquire.sent(thread(who), address, order, scope, false);
}

void ScriptedLaunch::fence(Who who, Scope scope) {
  running = &thread(who);
  emu::fence(Order::acquire_release, scope);
  running = nullptr;
}

void ScriptedLaunch::barrier(unsigned block) {
  blocks_.at(block)->first_at_barrier = &thread({block, 0});
  release_barrier(*blocks_.at(block));
}

// The lowest lane arrives last. It is also the first to go on, so the scheduler returns to it.
void ScriptedLaunch::sync_warp(unsigned block, unsigned warp, unsigned mask) {
  Warp& lanes = blocks_.at(block)->warps.at(warp);
  for (const unsigned lane : Lanes(mask)) {
    lanes.threads[lane].operation = WarpOperation::sync;
    lanes.threads[lane].mask = mask;
  }
  lanes.meeting = mask;
  lanes.ready = 0;
  running = &lanes.threads[*Lanes(mask)];
  warp_gather(WarpOperation::sync, mask, 0);
  running = nullptr;
}

bool ScriptedLaunch::raced() const { return launch_->races.involve(nowhere); }

std::string ScriptedLaunch::verdict() {
  current_launch->races.report();
  findings_ = run_log().take(false).findings;
  return findings_.empty() ? "none" : finding().severity + ": " + finding().kind;
}

}  // namespace emu::test
