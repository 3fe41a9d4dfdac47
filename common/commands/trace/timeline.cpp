#include "commands/trace/timeline.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "base/text.hpp"

namespace course {
namespace {

using recording::Verb;

// The n-th time since a barrier that each thread ran one instruction.
struct Turn {
  uint32_t site;
  std::vector<Deed> deeds;

  Verb verb() const { return deeds.front().action->verb; }
};

std::list<Turn> turns_of(const recording::Block& block) {
  std::list<Turn> turns;
  std::map<std::array<uint32_t, 3>, std::list<Turn>::iterator> known;
  for (unsigned thread = 0; thread < block.threads.size(); ++thread) {
    uint32_t barriers = 0;
    std::map<uint32_t, uint32_t> times;
    auto next = turns.begin();
    for (const recording::Action& action : block.threads[thread]) {
      // A turn that no thread before this one took goes after the last one that this thread took.
      const auto [entry, is_new] = known.try_emplace({barriers, action.site, times[action.site]++});
      if (is_new) entry->second = turns.insert(next, {action.site, {}});
      entry->second->deeds.push_back({thread, &action});
      next = std::next(entry->second);
      if (action.verb == Verb::barrier) {
        ++barriers;
        times.clear();
      }
    }
  }
  return turns;
}

bool only_reads(const Moment& moment) {
  return std::ranges::all_of(moment.deeds,
                             [](const Deed& deed) { return deed.action->verb == Verb::read; });
}

// One thread's loop over an array is one picture, not hundreds.
std::vector<Moment> with_short_turns_joined(std::vector<Moment> moments) {
  std::vector<Moment> joined;
  for (Moment& moment : moments) {
    Moment* last = joined.empty() ? nullptr : &joined.back();
    if (last != nullptr && last->place == moment.place &&
        last->deeds.size() + moment.deeds.size() <= warp_size && only_reads(*last) &&
        only_reads(moment)) {
      last->deeds.insert(last->deeds.end(), moment.deeds.begin(), moment.deeds.end());
      ++last->turns;
    } else {
      joined.push_back(std::move(moment));
    }
  }
  return joined;
}

}  // namespace

Moment Moment::of_threads(unsigned first, unsigned last) const {
  Moment part{place, is_barrier, turns, {}};
  for (const Deed& deed : deeds) {
    if (deed.thread >= first && deed.thread < last) part.deeds.push_back(deed);
  }
  return part;
}

std::vector<bool> Moment::working_threads(size_t block_size) const {
  std::vector<bool> working(block_size);
  for (const Deed& deed : deeds) working[deed.thread] = true;
  return working;
}

bool Moment::has_race() const {
  return std::ranges::any_of(deeds, [](const Deed& deed) { return deed.action->race != 0; });
}

std::vector<Moment> timeline_of(const recording::Launch& launch, const recording::Block& block) {
  std::vector<Moment> moments;
  // In the last moment. What a library function does is all charged to the site that calls it.
  std::set<std::pair<uint32_t, Verb>> sites;
  bool open = false;
  for (const Turn& turn : turns_of(block)) {
    const emu::Location& place = launch.places.at(turn.site);
    const bool touches_memory = turn.verb() <= Verb::atomic;
    if (!open || !touches_memory || moments.back().place != place ||
        sites.contains({turn.site, turn.verb()})) {
      moments.push_back({place, turn.verb() == Verb::barrier, 1, {}});
      sites.clear();
    }
    open = touches_memory;
    sites.emplace(turn.site, turn.verb());
    std::ranges::copy(turn.deeds, std::back_inserter(moments.back().deeds));
  }
  return with_short_turns_joined(std::move(moments));
}

std::string name_of(const recording::Launch& launch, const recording::Array& array) {
  if (!array.name.empty()) return array.name;
  return fmt::format("array of line {}", launch.places.at(array.allocated_at).line);
}

std::vector<std::string> costs_of(const recording::Launch& launch, const Moment& moment) {
  struct Cost {
    unsigned deeds = 0, requests = 0, sectors = 0, bank_conflicts = 0;
  };
  std::map<std::pair<Verb, uint32_t>, Cost> costs;
  for (const auto& [thread, action] : moment.deeds) {
    Cost& cost = costs[{action->verb, action->array}];
    ++cost.deeds;
    cost.requests += action->requests;
    cost.sectors += action->sectors;
    cost.bank_conflicts += action->bank_conflicts;
  }

  constexpr const char* verbs[] = {
      "reads ", "writes ", "updates ", "shuffles", "votes", "waits for the warp", "barrier"};
  std::vector<std::string> lines;
  for (const auto& [what, cost] : costs) {
    std::string& line = lines.emplace_back(verbs[static_cast<size_t>(what.first)]);
    if (what.first > Verb::atomic) continue;
    const recording::Array& array = launch.arrays[what.second];
    line += name_of(launch, array);
    if (what.first == Verb::atomic) {
      line += ": " + sys::counted(cost.deeds, "atomic");
    } else if (cost.requests == 0) {
      line += ": no new request";
    } else {
      line += fmt::format(": {}, {}", sys::counted(cost.requests, "request"),
                          array.shared ? sys::counted(cost.bank_conflicts, "bank conflict")
                                       : sys::counted(cost.sectors, "sector"));
    }
  }
  return lines;
}

}  // namespace course
