// A launch whose threads never run: the test says which thread does what, and in which order.
// Only this file and its source know how the runtime's launches, blocks and threads are set up.
#pragma once

#include <memory>

#include "emulator/runtime/launch.hpp"

namespace emu::test {

struct Who {
  unsigned block;
  unsigned thread;
};

// Two blocks of two warps, and one array.
class ScriptedLaunch {
 public:
  static constexpr unsigned blocks = 2;
  static constexpr unsigned block_size = 64;
  static constexpr size_t bytes = 64;

  explicit ScriptedLaunch(Space space = Space::device);
  ScriptedLaunch(const ScriptedLaunch&) = delete;
  ScriptedLaunch& operator=(const ScriptedLaunch&) = delete;
  ~ScriptedLaunch();

  void read(Who who, size_t offset = 0, size_t size = 4);
  void write(Who who, size_t offset = 0, size_t size = 4);  // a value that differs from the last
  void write_same_value(Who who);
  void access(Who who, AccessKind kind, size_t offset = 0, size_t size = 4);

  // An atomic read-modify-write.
  void atomic(Who who, size_t offset, Order order = Order::relaxed, Scope scope = Scope::device);
  void fence(Who who, Scope scope = Scope::device);
  void barrier(unsigned block);
  void sync_warp(unsigned block, unsigned warp, unsigned mask = ~0u);

  // Another launch in the same stream, on the same array.
  void next_launch();

  // Whether there has been a race so far, harmless or not.
  bool raced() const;

  // Ends the launch. "none", or the gravest race, as in "error: global-race".
  std::string verdict();
  const Finding& finding() const { return findings_.at(0); }

 private:
  Thread& thread(Who who) { return blocks_.at(who.block)->threads.at(who.thread); }
  void check(Who who, const Access& access);
  void end_launch();

  const Configuration configuration_{blocks, block_size};
  const BoundKernel kernel_{};
  Allocation& array_;
  std::unique_ptr<Launch> launch_;
  std::vector<std::unique_ptr<Block>> blocks_;
  uint8_t last_value_ = 0;
  std::vector<Finding> findings_;
};

}  // namespace emu::test
