// Ordering that barriers alone do not explain: fences, acquire and release, and __syncwarp among
// some lanes. What a thread knows to have happened is a set of facts, each of the form "these
// threads of that block had got this far".
#pragma once

#include <cstdint>
#include <optional>
#include <queue>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "emulator/runtime/access.hpp"

namespace emu {

struct Operation;

// A set of facts, as a node of a graph, so that a union costs the same however large the sets are.
using Knowledge = uint32_t;
constexpr Knowledge nothing_known = 0;

struct Fact {
  uint32_t block = 0;
  uint32_t barrier_time = 0;  // covers what the whole block did before this,
  uint32_t warp = 0;
  uint32_t warp_time = 0;  // what one warp did before this,
  unsigned lanes = 0;      // and what these lanes of it did before the fact was stated
  bool block_only = false;

  bool covers(const Stamp& stamp, uint32_t stated_at) const;
};

class HappensBeforeGraph {
 public:
  Knowledge state(const Fact& fact, Knowledge earlier, uint32_t now);
  Knowledge join(Knowledge left, Knowledge right, uint32_t now);

  // Whether a thread of `asking_block` that has `knowledge` is ordered after an access.
  bool covers(Knowledge knowledge, uint32_t asking_block, const Stamp& stamp);

  // The same for an access of an earlier launch or copy, which a fact also covers if the launch
  // that stated it had waited for that work.
  bool covers_earlier_work(Knowledge knowledge, uint32_t asking_block, const Stamp& stamp);

  // What a block's own threads have contributed to `knowledge`, since the block started. The part
  // `sifted` has been looked through before.
  Knowledge stated_in(uint32_t block, uint32_t since, Knowledge knowledge, Knowledge sifted,
                      uint32_t now);

 private:
  struct Node {
    Fact fact;
    uint32_t time = 0;
    Knowledge left = nothing_known;
    Knowledge right = nothing_known;
  };

  // Newest nodes first, and only as far as needed. The last block of a reduction asks about every
  // other block, so a search is kept and carried on.
  struct Search {
    Knowledge root = nothing_known;
    uint32_t asking_block = 0;
    std::priority_queue<Knowledge> frontier;
    Knowledge last_visited = nothing_known;
    std::unordered_multimap<uint32_t, Knowledge> facts_by_block;
    std::optional<std::set<const Operation*>> launches;  // of all the facts
  };

  Search& search_from(Knowledge root, uint32_t asking_block);

  std::vector<Node> nodes_{1};
  Search searches_[2];
  unsigned oldest_search_ = 0;
};

// A thread's part in that ordering.
struct Ordering {
  Knowledge known = nothing_known;
  Knowledge observed = nothing_known;  // through relaxed atomics: known after the next fence
  Knowledge sifted = nothing_known;    // what was observed at the last fence of block scope
  Knowledge released = nothing_known;  // as of the last fence: what an atomic write passes on
};

}  // namespace emu
