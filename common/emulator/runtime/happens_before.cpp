#include "emulator/runtime/happens_before.hpp"

#include <algorithm>
#include <unordered_set>

#include "emulator/runtime/streams.hpp"

namespace emu {

bool Fact::covers(const Stamp& stamp, uint32_t stated_at) const {
  if (stamp.block != block) return false;
  if (stamp.time < barrier_time) return true;
  if (stamp.thread / lanes_per_warp != warp) return false;
  const bool named = (lanes >> stamp.thread % lanes_per_warp & 1) != 0;
  return stamp.time < (named ? stated_at : warp_time);
}

Knowledge HappensBeforeGraph::state(const Fact& fact, Knowledge earlier, uint32_t now) {
  nodes_.push_back({fact, now, earlier});
  return nodes_.size() - 1;
}

Knowledge HappensBeforeGraph::join(Knowledge left, Knowledge right, uint32_t now) {
  if (left < right) std::swap(left, right);
  // A thread that polls a flag learns the same thing again and again.
  const Node& newer = nodes_[left];
  const bool contained = !newer.fact.block_only && (newer.left == right || newer.right == right);
  if (right == nothing_known || right == left || contained) return left;
  nodes_.push_back({Fact{}, now, left, right});
  return nodes_.size() - 1;
}

HappensBeforeGraph::Search& HappensBeforeGraph::search_from(Knowledge root, uint32_t asking_block) {
  for (Search& search : searches_) {
    if (search.root == root && search.asking_block == asking_block) return search;
  }
  Search& search = searches_[oldest_search_++ % std::size(searches_)] = Search{};
  search.root = root;
  search.asking_block = asking_block;
  search.frontier.push(root);
  return search;
}

bool HappensBeforeGraph::covers(Knowledge knowledge, uint32_t asking_block, const Stamp& stamp) {
  if (knowledge == nothing_known) return false;
  Search& search = search_from(knowledge, asking_block);
  for (auto [found, end] = search.facts_by_block.equal_range(stamp.block); found != end; ++found) {
    const Node& node = nodes_[found->second];
    if (node.fact.covers(stamp, node.time)) return true;
  }
  // Nothing stated before the access can cover it.
  while (!search.frontier.empty() && nodes_[search.frontier.top()].time > stamp.time) {
    const Knowledge next = search.frontier.top();
    search.frontier.pop();
    if (std::exchange(search.last_visited, next) == next) continue;

    const Node& node = nodes_[next];
    if (node.fact.block_only && node.fact.block != asking_block) continue;
    if (node.left != nothing_known) search.frontier.push(node.left);
    if (node.right != nothing_known) search.frontier.push(node.right);
    if (node.fact.block == 0) continue;
    search.facts_by_block.emplace(node.fact.block, next);
    if (node.fact.covers(stamp, node.time)) return true;
  }
  return false;
}

bool HappensBeforeGraph::covers_earlier_work(Knowledge knowledge, uint32_t asking_block,
                                             const Stamp& stamp) {
  if (knowledge == nothing_known) return false;
  if (covers(knowledge, asking_block, stamp)) return true;
  covers(knowledge, asking_block, {});  // nobody's access, which takes the search to its end
  Search& search = search_from(knowledge, asking_block);
  if (!search.launches) {
    search.launches.emplace();
    for (const auto& fact : search.facts_by_block) {
      search.launches->insert(&streams().operation_of(fact.first));
    }
  }
  const Operation* own = &streams().operation_of(stamp.block);
  return std::ranges::any_of(*search.launches, [&](const Operation* launch) {
    return launch != own && Past{&launch->clock}.includes(stamp.block);
  });
}

Knowledge HappensBeforeGraph::stated_in(uint32_t block, uint32_t since, Knowledge knowledge,
                                        Knowledge sifted, uint32_t now) {
  Knowledge found = nothing_known;
  std::unordered_set<Knowledge> visited = {nothing_known, sifted};
  for (std::vector<Knowledge> open = {knowledge}; !open.empty();) {
    const Knowledge next = open.back();
    const Node node = nodes_[next];
    open.pop_back();
    if (node.time < since || !visited.insert(next).second) continue;
    if (node.fact.block == block) {
      found = join(found, next, now);
    } else {
      open.insert(open.end(), {node.left, node.right});
    }
  }
  return found;
}

}  // namespace emu
