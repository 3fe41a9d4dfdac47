// Linked only into programs that are being traced.
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <optional>

#include "emulator/api/source_lines.hpp"
#include "emulator/recorder/recording.hpp"
#include "emulator/runtime/launch.hpp"
#include "emulator/runtime/observer.hpp"

namespace emu {
namespace {

using recording::Action;
using recording::Verb;

Verb verb_of(AccessKind kind) {
  if (kind == AccessKind::atomic_write) return Verb::atomic;
  return writes(kind) ? Verb::write : Verb::read;
}

void copy_value(Action& action) {
  std::memcpy(action.value.data(), reinterpret_cast<const void*>(action.address),
              std::min(action.size, sizeof action.value));
}

class Recorder : public Observer {
 public:
  Recorder(std::string file, std::optional<uint64_t> wanted_block)
      : file_(std::move(file)), wanted_block_(wanted_block) {}

  void access(const Thread& thread, const Allocation& allocation, const Access& access) override {
    // A copy of a struct announces its store, then its load, and only then moves the bytes.
    if (writes(access.kind) || &thread != storing_thread_) settle_store();
    Action action{.verb = verb_of(access.kind),
                  .site = access.site,
                  .array = number_of(allocation),
                  .address = access.address,
                  .size = access.size};
    copy_value(action);
    action.old = action.value[0];
    if (Entry* entry = add(thread, action); entry != nullptr && writes(access.kind)) {
      store_ = &entry->action;
      storing_thread_ = &thread;
    }
  }

  void request(const Thread& thread, Site site, uintptr_t address, unsigned sectors,
               unsigned bank_conflicts) override {
    Log* log = log_of(thread.block->number, thread.index);
    if (log == nullptr) return;
    for (size_t index = log->costed; index < log->entries.size(); ++index) {
      Action& action = log->entries[index].action;
      if (action.site != site || address - action.address >= action.size) continue;
      // A large struct takes several requests. Its first address again is the next access.
      if (action.requests != 0 && address == action.address) continue;
      ++action.requests;
      action.sectors += sectors;
      action.bank_conflicts += bank_conflicts;
      log->costed = index;
      return;
    }
  }

  void met(const Thread& thread, uint64_t offered) override {
    const WarpOperation operation = thread.operation;
    Action action{.verb = Verb::vote, .site = thread.site, .address = thread.lane(), .size = 8};
    action.value[0] = offered;
    if (operation == WarpOperation::sync) {
      action.verb = Verb::warp_sync;
    } else if (operation <= WarpOperation::shuffle_xor) {
      action.verb = Verb::shuffle;
      action.address = thread.source_lane;
      action.value[0] = thread.received;
    }
    add(thread, action);
  }

  void barrier(const Block& block, Site site) override {
    for (const Thread& thread : std::span(block.threads).first(block_size())) {
      add(thread, {.verb = Verb::barrier, .site = site});
    }
  }

  void block_paused() override { settle_store(); }

  void race(const Race& race, bool harmless) override {
    const auto racer = [&](const Stamp& stamp) -> recording::Racer {
      mark(stamp, race, launch_.races.size() + 1);
      return {describe_thread(stamp), verb_of(stamp.kind), stamp.site};
    };
    // One missing barrier makes a race in both directions.
    for (const recording::Race& known : launch_.races) {
      if (known.earlier.site == race.later.site && known.later.site == race.earlier.site) return;
    }
    launch_.races.push_back({describe_element(*race.allocation, race.address, race.size), harmless,
                             racer(race.earlier), racer(race.later)});
  }

  void launch_ended() override {
    if (has_room() || (!launch_.races.empty() && launches_ < 2 * recording::most_launches)) save();
    launch_ = {};
    blocks_.clear();
    array_numbers_.clear();
    actions_ = 0;
  }

 private:
  struct Entry {
    Action action;
    uint32_t time;  // as in Stamp
  };
  struct Log {
    std::deque<Entry> entries;
    size_t costed = 0;  // requests come in order, so earlier entries have theirs
  };
  struct BlockLog {
    std::vector<Log> threads;
    bool cut_short = false;
    bool has_race = false;
  };

  bool has_room() const { return launches_ < recording::most_launches; }

  static uint64_t volume(dim3 shape) { return uint64_t{shape.x} * shape.y * shape.z; }
  static uint64_t block_size() { return volume(current_launch->configuration.block); }
  static uint64_t block_count() { return volume(current_launch->configuration.grid); }
  static uint64_t index_of(uint32_t block) { return block - current_launch->operation.first_block; }

  bool is_wanted(uint64_t index) const {
    return wanted_block_ ? index == *wanted_block_ : index == 0 || index == block_count() - 1;
  }

  Log* log_of(uint32_t block, unsigned thread) {
    const auto found = blocks_.find(index_of(block));
    return found == blocks_.end() ? nullptr : &found->second.threads[thread];
  }

  // Other blocks than the wanted ones are kept while there is room, in case they have a race.
  Entry* add(const Thread& thread, const Action& action) {
    const uint64_t index = index_of(thread.block->number);
    const bool full = actions_ >= recording::most_actions_per_launch && !is_wanted(index);
    if (!has_room() || (full && !blocks_.contains(index))) return nullptr;
    BlockLog& block = blocks_[index];
    if (block.threads.empty()) {
      block.threads.resize(block_size());
      actions_ += 8 * block_size();  // what empty logs weigh
    }
    std::deque<Entry>& entries = block.threads[thread.index].entries;
    if (full || entries.size() >= recording::most_actions_per_thread) {
      block.cut_short = true;
      return nullptr;
    }
    ++actions_;
    return &entries.emplace_back(Entry{action, current_launch->clock});
  }

  // Hooks run before the access, so a stored value is there only some time later.
  void settle_store() {
    if (store_ != nullptr && !allocation_at(store_->address)->freed) copy_value(*store_);
    store_ = nullptr;
  }

  uint32_t number_of(const Allocation& allocation) {
    const auto [entry, is_new] = array_numbers_.try_emplace(&allocation, launch_.arrays.size());
    if (is_new) {
      const VariableType& type = allocation.type;
      launch_.arrays.push_back(
          {allocation.name, allocation.space == Space::shared, allocation.begin, type.element_size,
           type.extents[2] == 0 ? type.extents[1] : 0, allocation.allocated_at});
    }
    return entry->second;
  }

  void mark(const Stamp& stamp, const Race& race, size_t number) {
    Log* log = log_of(stamp.block, stamp.thread);
    if (log == nullptr) return;
    for (auto& [action, time] : log->entries) {
      if (time != stamp.time || action.site != stamp.site ||
          action.address >= race.address + race.size ||
          race.address >= action.address + action.size) {
        continue;
      }
      if (action.race == 0) action.race = number;
      blocks_[index_of(stamp.block)].has_race = true;
      return;
    }
  }

  void locate_sites() {
    std::set<Site> sites;
    for (const recording::Array& array : launch_.arrays) sites.insert(array.allocated_at);
    for (const recording::Race& race : launch_.races) {
      sites.insert({race.earlier.site, race.later.site});
    }
    for (const recording::Block& block : launch_.blocks) {
      for (const std::vector<Action>& actions : block.threads) {
        for (const Action& action : actions) sites.insert(action.site);
      }
    }
    look_up_source_lines({sites.begin(), sites.end()});
    for (const Site site : sites) launch_.places[site] = source_line(site);
  }

  void save() {
    launch_.kernel = current_launch->operation.name;
    launch_.block_count = block_count();
    launch_.block_size = block_size();
    for (const auto& [index, log] : blocks_) {
      if (!is_wanted(index) && !log.has_race) continue;
      launch_.blocks.push_back({index, log.cut_short, {}});
      for (const Log& thread : log.threads) {
        std::vector<Action>& actions = launch_.blocks.back().threads.emplace_back();
        for (const Entry& entry : thread.entries) actions.push_back(entry.action);
      }
    }
    locate_sites();
    std::ofstream out(file_, std::ios::app);
    recording::write(out, std::move(launch_));
    ++launches_;
  }

  const std::string file_;
  const std::optional<uint64_t> wanted_block_;
  size_t launches_ = 0;

  recording::Launch launch_;
  std::map<uint64_t, BlockLog> blocks_;
  std::map<const Allocation*, uint32_t> array_numbers_;
  size_t actions_ = 0;
  Action* store_ = nullptr;
  const Thread* storing_thread_ = nullptr;
};

[[gnu::constructor(102)]] void start_recording() {
  const char* file = std::getenv(recording::file_variable);
  const char* block = std::getenv(recording::block_variable);
  if (file == nullptr) return;
  observer =
      new Recorder(file, block != nullptr ? std::optional(std::stoull(block)) : std::nullopt);
}

}  // namespace
}  // namespace emu
