// The race detector beside a naive one, which keeps every access and a vector clock per thread.
#include <random>

#include "runtime/scripted_launch.hpp"
#include "support/course.hpp"

namespace emu::test {
namespace {

// Three lanes in each of the two warps of both blocks.
constexpr unsigned actors_per_warp = 3;
constexpr unsigned actors_per_block = 2 * actors_per_warp;
constexpr unsigned actors = ScriptedLaunch::blocks * actors_per_block;

Who thread_of(unsigned actor) {
  return {actor / actors_per_block,
          actor / actors_per_warp % 2 * lanes_per_warp + actor % actors_per_warp};
}

struct PlainAccess {
  unsigned actor;
  bool is_write;
  size_t offset;
  size_t size;
};

class NaiveDetector {
 public:
  bool would_race(const PlainAccess& now) const {
    return std::ranges::any_of(accesses_, [&](const auto& entry) {
      const auto& [earlier, time] = entry;
      return (earlier.is_write || now.is_write) && earlier.offset < now.offset + now.size &&
             now.offset < earlier.offset + earlier.size && clocks_[now.actor][earlier.actor] < time;
    });
  }

  void add(const PlainAccess& access) {
    accesses_.emplace_back(access, ++clocks_[access.actor][access.actor]);
  }

  // `group` has a bit for each actor.
  void synchronise(unsigned group) {
    Clock pooled{};
    for (const unsigned actor : Lanes(group)) {
      std::ranges::transform(pooled, clocks_[actor], pooled.begin(), std::ranges::max);
    }
    for (const unsigned actor : Lanes(group)) clocks_[actor] = pooled;
  }

 private:
  using Clock = std::array<unsigned, actors>;  // how many of each actor's accesses are known
  std::array<Clock, actors> clocks_{};
  std::vector<std::pair<PlainAccess, unsigned>> accesses_;
};

// Plays random steps that do not race, and then one that does. Gives whether that one was found.
bool finds_race_at_end(std::mt19937_64& random, bool with_partial_masks) {
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  ScriptedLaunch launch;
  NaiveDetector naive;
  // Mostly one block or one warp, or else nearly every write would race with some reader.
  const unsigned active = std::array{actors_per_warp, actors_per_block, actors}[below(3)];
  for (unsigned steps_left = below(60);; steps_left -= steps_left > 0 ? 1 : 0) {
    const unsigned actor = below(active);
    const Who who = thread_of(actor);
    if (const unsigned choice = below(12); choice == 0) {
      launch.barrier(who.block);
      naive.synchronise(((1u << actors_per_block) - 1) << who.block * actors_per_block);
    } else if (choice <= 2) {
      constexpr unsigned all = (1u << actors_per_warp) - 1;
      const unsigned lanes = with_partial_masks ? 1 + below(all) : all;
      launch.sync_warp(who.block, who.thread / lanes_per_warp, lanes == all ? ~0u : lanes);
      naive.synchronise(lanes << (actor - actor % actors_per_warp));
    } else {
      const size_t size = size_t{1} << below(4);
      const PlainAccess access{actor, below(4) == 0, below(16) / size * size, size};
      const bool races = naive.would_race(access);
      if (races && steps_left > 0) continue;
      launch.access(who, access.is_write ? AccessKind::write : AccessKind::read, access.offset,
                    access.size);
      if (races) return launch.raced();
      REQUIRE_MESSAGE(!launch.raced(), "a false alarm");
      naive.add(access);
    }
  }
}

constexpr unsigned scripts = 1000;

}  // namespace

TEST_CASE("with barriers and whole warps' __syncwarp, exactly the real races are found") {
  std::mt19937_64 random(course::test::seed());
  for (unsigned script = 0; script < scripts; ++script) {
    CAPTURE(script);
    REQUIRE(finds_race_at_end(random, false));
  }
}

// Partial masks can order a writer after the two readers that are remembered, but not a third.
TEST_CASE("with partial masks there is no false alarm, and few races are missed") {
  std::mt19937_64 random(course::test::seed());
  unsigned found = 0;
  for (unsigned script = 0; script < scripts; ++script) {
    CAPTURE(script);
    found += finds_race_at_end(random, true) ? 1 : 0;
  }
  CHECK(found >= scripts * 97 / 100);
}

}  // namespace emu::test
