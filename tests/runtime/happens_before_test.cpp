#include "emulator/runtime/happens_before.hpp"

#include <doctest/doctest.h>

namespace emu::test {

static Stamp made_by(uint32_t block, uint16_t thread, uint32_t time) {
  return {.block = block, .time = time, .thread = thread};
}

// What thread 0 of a block has done so far.
static Fact first_thread_of(uint32_t block) { return {.block = block, .lanes = 1}; }

TEST_CASE("a fact covers its block, its warp and its lanes, each up to its own time") {
  const Fact fact{.block = 1, .barrier_time = 3, .warp = 1, .warp_time = 5, .lanes = 0b10};
  constexpr uint32_t stated_at = 8;
  const std::pair<uint16_t, uint32_t> limits[] = {{1, 3}, {32, 5}, {33, stated_at}};
  for (const auto& [thread, limit] : limits) {
    CHECK(fact.covers(made_by(1, thread, limit - 1), stated_at));
    CHECK_FALSE(fact.covers(made_by(1, thread, limit), stated_at));
    CHECK_FALSE(fact.covers(made_by(2, thread, 1), stated_at));
  }
}

TEST_CASE("a fact includes what was known before it, but not the other way round") {
  HappensBeforeGraph graph;
  const Knowledge first = graph.state(first_thread_of(1), nothing_known, 2);
  const Knowledge second = graph.state(first_thread_of(2), first, 3);
  CHECK(graph.covers(second, 9, made_by(1, 0, 1)));
  CHECK(graph.covers(second, 9, made_by(2, 0, 2)));
  CHECK_FALSE(graph.covers(second, 9, made_by(1, 0, 2)));
  CHECK_FALSE(graph.covers(first, 9, made_by(2, 0, 1)));
  CHECK_FALSE(graph.covers(nothing_known, 9, made_by(1, 0, 1)));
}

TEST_CASE("learning the same again adds no node") {
  HappensBeforeGraph graph;
  const Knowledge one = graph.state(first_thread_of(1), nothing_known, 2);
  const Knowledge other = graph.state(first_thread_of(2), nothing_known, 3);
  const Knowledge both = graph.join(one, other, 3);
  CHECK(graph.join(one, one, 4) == one);
  CHECK(graph.join(nothing_known, one, 4) == one);
  CHECK(graph.join(one, both, 4) == both);
  CHECK(graph.join(both, other, 4) == both);
}

TEST_CASE("a fact of block scope, and all behind it, counts only in its own block") {
  HappensBeforeGraph graph;
  const Knowledge earlier = graph.state(first_thread_of(1), nothing_known, 2);
  const Knowledge local = graph.state({.block = 2, .lanes = 1, .block_only = true}, earlier, 3);
  for (const uint32_t writer : {1, 2}) {
    CHECK(graph.covers(local, 2, made_by(writer, 0, 1)));
    CHECK_FALSE(graph.covers(local, 3, made_by(writer, 0, 1)));
  }
  CHECK(graph.covers(graph.join(local, earlier, 3), 3, made_by(1, 0, 1)));
}

TEST_CASE("a search that is carried on gives the same answers in any order of questions") {
  constexpr uint32_t blocks = 50;
  HappensBeforeGraph graph;
  Knowledge even = nothing_known;
  for (uint32_t block = 2; block <= blocks; block += 2) {
    even = graph.join(even, graph.state(first_thread_of(block), nothing_known, block), block);
  }
  for (uint32_t question = 0; question < 2 * blocks; ++question) {
    const uint32_t block = 1 + (question + 5) * 7 % blocks;
    CHECK(graph.covers(even, 99, made_by(block, 0, block - 1)) == (block % 2 == 0));
  }
}

}  // namespace emu::test
