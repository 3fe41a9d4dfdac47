#include <doctest/doctest.h>

#include "runtime/scripted_launch.hpp"

namespace emu::test {
namespace {

constexpr Who first{0, 0};
constexpr Who same_warp{0, 1};
constexpr Who third_lane{0, 2};
constexpr Who other_warp{0, 32};
constexpr Who other_block{1, 0};
constexpr size_t flag = 32;  // the offset of a word apart from the data

const std::string global_race = "error: global-race";

// The verdict if `first` writes a word, `between` happens, and `reader` reads the word.
template <typename Between>
std::string handed_to(Who reader, Between between) {
  ScriptedLaunch launch;
  launch.write(first);
  between(launch);
  launch.read(reader);
  return launch.verdict();
}

}  // namespace

TEST_CASE("two threads conflict if one of them writes, unless both use atomics") {
  using enum AccessKind;
  for (const Who second : {first, same_warp, other_warp, other_block}) {
    for (const AccessKind earlier : {read, write, atomic_read, atomic_write}) {
      for (const AccessKind later : {read, write, atomic_read, atomic_write}) {
        INFO("thread ", second.thread, " of block ", second.block, ", kinds ",
             static_cast<int>(earlier), " and ", static_cast<int>(later));
        ScriptedLaunch launch;
        launch.access(first, earlier);
        launch.access(second, later);
        const bool conflict = second.block + second.thread != 0 &&
                              (writes(earlier) || writes(later)) &&
                              !(is_atomic(earlier) && is_atomic(later));
        CHECK(launch.verdict() == (conflict ? global_race : "none"));
      }
    }
  }
}

TEST_CASE("a race names the element and both threads") {
  ScriptedLaunch launch;
  launch.read(other_warp, 8);
  launch.write(other_block, 8);
  REQUIRE(launch.verdict() == global_race);
  CHECK(launch.finding().subject == "array[2]");
  CHECK(launch.finding().details.at(0).starts_with("thread 0 of block 1 writes"));
  CHECK(launch.finding().details.at(1).starts_with("thread 32 of block 0 read"));
}

TEST_CASE("accesses conflict only where their bytes overlap") {
  ScriptedLaunch launch;
  launch.write(first, 0, 1);
  launch.write(same_warp, 1, 1);
  launch.write(other_warp, 2, 2);
  launch.write(other_block, 4, 8);
  launch.read(third_lane, 12, 16);
  REQUIRE_FALSE(launch.raced());
  SUBCASE("a word over a byte") { launch.read(first, 0, 4); }
  SUBCASE("a byte in a word") { launch.read(first, 11, 1); }
  SUBCASE("the last word of a vector") { launch.write(first, 24, 4); }
  CHECK(launch.verdict() == global_race);
}

TEST_CASE("shared memory belongs to one block") {
  ScriptedLaunch launch(Space::shared);
  launch.write(first);
  launch.write(other_block);
  CHECK_FALSE(launch.raced());
  launch.read({1, 1});
  CHECK(launch.verdict() == "error: shared-race");
}

TEST_CASE("unordered stores of the same value are a warning") {
  ScriptedLaunch launch;
  launch.write(first);
  launch.write_same_value(other_warp);
  CHECK(launch.verdict() == "warning: global-race");
}

TEST_CASE("volatile does not stand in for a barrier") {
  ScriptedLaunch launch;
  launch.access(first, AccessKind::volatile_write);
  launch.access(same_warp, AccessKind::volatile_read);
  CHECK(launch.verdict() == global_race);
}

TEST_CASE("an atomic of block scope is atomic only within its block") {
  ScriptedLaunch launch;
  launch.atomic(first, 0, Order::relaxed, Scope::block);
  launch.atomic(other_warp, 0, Order::relaxed, Scope::block);
  CHECK_FALSE(launch.raced());
  launch.atomic(other_block, 0);
  CHECK(launch.verdict() == global_race);
}

TEST_CASE("a barrier orders its own block") {
  const auto barriers = [](ScriptedLaunch& launch) {
    launch.barrier(0);
    launch.barrier(1);
  };
  CHECK(handed_to(same_warp, barriers) == "none");
  CHECK(handed_to(other_warp, barriers) == "none");
  CHECK(handed_to(other_block, barriers) == global_race);
  CHECK(handed_to(other_warp, [](auto& launch) { launch.barrier(1); }) == global_race);
}

TEST_CASE("a barrier does not order what comes after it") {
  ScriptedLaunch launch;
  launch.barrier(0);
  launch.write(first);
  launch.read(other_warp);
  CHECK(launch.verdict() == global_race);
}

TEST_CASE("the end of a launch orders all blocks") {
  CHECK(handed_to(other_block, [](auto& launch) { launch.next_launch(); }) == "none");
}

TEST_CASE("__syncwarp orders the lanes of its mask") {
  const auto each_warp = [](ScriptedLaunch& launch) {
    launch.sync_warp(0, 0);
    launch.sync_warp(0, 1);
  };
  CHECK(handed_to(same_warp, each_warp) == "none");
  CHECK(handed_to(other_warp, each_warp) == global_race);

  const auto two_lanes = [](ScriptedLaunch& launch) { launch.sync_warp(0, 0, 0b011); };
  CHECK(handed_to(same_warp, two_lanes) == "none");
  CHECK(handed_to(third_lane, two_lanes) == global_race);
}

TEST_CASE("order passes from one __syncwarp to a later one") {
  const auto masks = [](unsigned earlier, unsigned later) {
    return [=](ScriptedLaunch& launch) {
      launch.sync_warp(0, 0, earlier);
      launch.sync_warp(0, 0, later);
    };
  };
  CHECK(handed_to(third_lane, masks(0b011, 0b110)) == "none");
  CHECK(handed_to(third_lane, masks(0b110, 0b011)) == global_race);
}

TEST_CASE("a flag orders two blocks if one side releases and the other acquires") {
  const auto with = [](Order sender, Order receiver) {
    return handed_to(other_block, [=](ScriptedLaunch& launch) {
      launch.atomic(first, flag, sender);
      launch.atomic(other_block, flag, receiver);
    });
  };
  CHECK(with(Order::release, Order::acquire) == "none");
  CHECK(with(Order::acquire_release, Order::acquire_release) == "none");
  CHECK(with(Order::relaxed, Order::acquire) == global_race);
  CHECK(with(Order::release, Order::relaxed) == global_race);
  CHECK(with(Order::relaxed, Order::relaxed) == global_race);
}

TEST_CASE("a release covers neither another flag nor a later write") {
  ScriptedLaunch launch;
  launch.write(first);
  launch.atomic(first, flag, Order::release);
  SUBCASE("another flag") { launch.atomic(other_block, flag + 4, Order::acquire); }
  SUBCASE("a later write") {
    launch.write(first);
    launch.atomic(other_block, flag, Order::acquire);
  }
  launch.read(other_block);
  CHECK(launch.verdict() == global_race);
}

TEST_CASE("fences around atomicAdd order two blocks, and a missing reader's fence is an error") {
  const auto with = [](Scope writers_fence, bool reader_fences) {
    return handed_to(other_block, [=](ScriptedLaunch& launch) {
      launch.fence(first, writers_fence);
      launch.atomic(first, flag);
      launch.atomic(other_block, flag);
      if (reader_fences) launch.fence(other_block);
    });
  };
  CHECK(with(Scope::device, true) == "none");
  CHECK(with(Scope::device, false) == "error: global-race");
  CHECK(with(Scope::block, true) == global_race);
}

TEST_CASE("barriers extend a ticket to the other threads of both blocks") {
  const auto with = [](bool barrier_before, bool barrier_after) {
    return handed_to({1, 40}, [=](ScriptedLaunch& launch) {
      if (barrier_before) launch.barrier(0);
      launch.atomic(other_warp, flag, Order::release);
      launch.atomic(other_block, flag, Order::acquire);
      if (barrier_after) launch.barrier(1);
    });
  };
  CHECK(with(true, true) == "none");
  CHECK(with(false, true) == global_race);
  CHECK(with(true, false) == global_race);
}

TEST_CASE("of many readers, the farthest is remembered beside the latest") {
  for (const unsigned outsiders_turn : {0, 1, 20}) {
    for (const Who outsider : {other_warp, other_block}) {
      INFO("a reader of block ", outsider.block, " in turn ", outsiders_turn);
      ScriptedLaunch launch;
      for (unsigned lane = 0; lane < lanes_per_warp; ++lane) {
        if (lane == outsiders_turn) launch.read(outsider);
        launch.read({0, lane});
      }
      launch.sync_warp(0, 0);
      launch.barrier(1);
      launch.write(first);
      CHECK(launch.verdict() == global_race);
    }
  }
}

TEST_CASE("a thread's own reads do not push out another's") {
  ScriptedLaunch launch;
  launch.read(same_warp);
  for (int again = 0; again < 3; ++again) launch.read(first);
  launch.write(first);
  CHECK(launch.verdict() == global_race);
}

TEST_CASE("a write after a barrier is ordered after any number of readers") {
  ScriptedLaunch launch;
  for (unsigned thread = 0; thread < ScriptedLaunch::block_size; ++thread) launch.read({0, thread});
  launch.barrier(0);
  launch.write(same_warp);
  CHECK(launch.verdict() == "none");
}

}  // namespace emu::test
