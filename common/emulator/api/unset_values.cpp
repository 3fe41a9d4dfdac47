#include "emulator/runtime/unset_values.hpp"

#include <map>

#include "base/text.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {
namespace {

// Poison, and sums, products and means of it, are above 10^29 as floats and near 2^31 as integers.
bool looks_like_garbage(uintptr_t address, size_t size) {
  if (size < 4) return is_poison(address, size);
  constexpr uint32_t small_negative_integers = 0xfff0'0000;
  for (size_t offset = 0; offset + 4 <= size; offset += 4) {
    uint32_t word = 0;
    std::memcpy(&word, reinterpret_cast<const void*>(address + offset), 4);
    const bool may_be_low_half = size % 8 == 0 && offset % 8 == 0;  // of a double, with any bits
    if (may_be_low_half ? word == unset_word || is_poison(address + offset, 4)
                        : (word & 0x7fff'ffff) >= 0x7000'0000 && word < small_negative_integers) {
      return true;
    }
  }
  return false;
}

Observation describe_read(const Thread& thread, const Allocation& allocation,
                          const Access& access) {
  Observation read{
      "uninitialized-read",
      Severity::error,
      describe_element(allocation, access.address, access.size),
      {fmt::format("{}{} it here, but nothing has written it", current_launch->describe(thread),
                   writes(access.kind) ? " updates" : " reads"),
       allocation.space == Space::shared
           ? "Shared memory starts as garbage in every block. Fill it, then __syncthreads()."
           : "Device memory starts as garbage. Copy, set or write it first."},
      {access.site}};
  if (const ShortCopy& copy = allocation.short_copy; copy.site != 0) {
    read.see_also = copy.site;
    read.details.insert(read.details.begin() + 1,
                        fmt::format("{} at {{see}} filled only {} of its {} bytes", copy.name,
                                    copy.bytes, allocation.size));
  }
  return read;
}

// A few unused slots may be harmless. An input that never arrived is not.
bool is_all_garbage(const Allocation& allocation) {
  if (allocation.space == Space::shared) return false;
  return allocation.short_copy.bytes * allocation.declared_element_size == allocation.size ||
         !allocation.shadow->any_written(allocation.shadow_offset(allocation.begin),
                                         allocation.size);
}

std::map<Site, Observation>& doubts() {
  static auto& by_site = *new std::map<Site, Observation>;
  return by_site;
}

std::set<Site>& suspected_locals() {
  static auto& sites = *new std::set<Site>;
  return sites;
}

Observation describe_local(Site site) {
  return {"uninitialized-read",
          Severity::error,
          "",
          {"a local variable is read here before it is set",
           "A local variable starts as garbage. Give it a value where it is declared."},
          {site}};
}

}  // namespace

void UnsetValues::read(Thread& thread, const Allocation& allocation, const Access& access) {
  Launch& launch = *current_launch;
  const std::vector<Observation>& causes = allocation.garbage_causes;
  if (allocation.space == Space::shared && is_library_site(access.site)) return;  // see read_local
  // The host can also write managed and pinned memory through code that is not hooked, like fread.
  if (allocation.host_accessible() && causes.empty() && !is_poison(access.address, access.size))
    return;
  launch.is_watched = has_poison_ = true;

  const auto [entry, is_first] = is_all_garbage_.try_emplace(&allocation);
  if (is_first) {
    entry->second = is_all_garbage(allocation);
    reads_.insert(reads_.end(), causes.begin(), causes.end());
  }
  if (entry->second) thread.computes_on_garbage = true;
  if (writes(access.kind) && allocation.space == Space::shared) updates_unset_shared_ = true;
  if (writes(access.kind) && allocation.space != Space::shared) {
    stores_.push_back({access.address, static_cast<uint32_t>(access.size), true});
  }
  if (causes.empty() && launch.first_time_at(access.site)) {
    reads_.push_back(describe_read(thread, allocation, access));
  }
}

// CUB moves the items of a partial tile about, set or not, so there they are only suspects.
void UnsetValues::read_local(Thread& thread, uintptr_t code) {
  if (is_library_site(thread.calls.user_site(code))) return;
  current_launch->is_watched = has_poison_ = true;
  if (thread.read_unset_local_at == 0) thread.read_unset_local_at = thread.calls.user_site(code);
}

void UnsetValues::shuffle(Warp& warp, unsigned lanes) {
  std::array<Site, lanes_per_warp> offered{};
  for (const unsigned lane : Lanes(lanes)) {
    Site& site = warp.threads[lane].read_unset_local_at;
    if (site != 0 && is_library_site(warp.threads[lane].site))
      suspect_local(std::exchange(site, 0));
    offered[lane] = site;
    const auto value = static_cast<uint32_t>(warp.offered[lane]);
    if (value == unset_word || value == unset_bool) site = 0;
  }
  for (const unsigned lane : Lanes(lanes)) {
    Thread& thread = warp.threads[lane];
    if (thread.read_unset_local_at == 0) thread.read_unset_local_at = offered[thread.source_lane];
  }
}

void UnsetValues::watch(Thread& thread, const Allocation& allocation, const Access& access) {
  if (!has_poison_ || !writes(access.kind)) return;
  if (thread.read_unset_local_at != 0 && is_library_site(access.site))
    suspect_local(std::exchange(thread.read_unset_local_at, 0));
  // A small addend leaves the mark as it is, so a store may only be passing an earlier use on.
  if (const Site site = std::exchange(thread.read_unset_local_at, 0);
      site != 0 && (site != access.site || local_uses_.empty()) &&
      current_launch->first_time_at(site)) {
    Observation& use = local_uses_.emplace_back(describe_local(site));
    use.see_also = access.site;
    use.details.insert(use.details.begin() + 1,
                       current_launch->describe(thread) + " goes on to store a result at {see}");
  }
  if (allocation.space != Space::shared && !(reads_.empty() && local_uses_.empty())) {
    stores_.push_back(
        {access.address, static_cast<uint32_t>(access.size), thread.computes_on_garbage});
  }
}

void UnsetValues::unless_garbage(const Observation& finding) {
  if (!has_poison_ && !current_launch->races.any()) run_log().add(finding);
}

// Garbage counts as unwritten again, so that it is noticed wherever it goes next.
bool UnsetValues::spoil_stores(const std::vector<Observation>& causes) const {
  std::set<Allocation*> spoilt;
  for (const Store& store : stores_) {
    Allocation* allocation = allocation_at(store.address);
    if (!allocation->contains(store.address, store.size) ||
        (!store.is_garbage && !looks_like_garbage(store.address, store.size))) {
      continue;
    }
    if (!current_launch->settings.follows_garbage) return true;
    allocation->shadow->set_written(allocation->shadow_offset(store.address), store.size, false);
    if (spoilt.insert(allocation).second) allocation->garbage_causes = causes;
  }
  return !spoilt.empty();
}

void UnsetValues::report() {
  if (!has_poison_) return;
  Launch& launch = *current_launch;
  // A read that races with the first write finds the memory unwritten: one bug, not two.
  std::erase_if(reads_,
                [&](const Observation& read) { return launch.races.involve(read.sites.front()); });
  std::map<Site, Observation> distinct;
  for (const auto* list : {&reads_, &local_uses_}) {
    for (const Observation& each : *list) distinct.emplace(each.sites.front(), each);
  }
  std::vector<Observation> causes;
  causes.reserve(distinct.size());
  for (const auto& [site, cause] : distinct) causes.push_back(cause);
  if (causes.empty()) return;

  const bool has_garbage = spoil_stores(causes);
  for (const Observation& cause : causes) add_doubt(cause);
  if (launch.failure != Failure::none || (has_garbage && !launch.settings.follows_garbage))
    confirm(causes);
  if (updates_unset_shared_ || !launch.settings.follows_garbage) confirm(reads_);
}

void add_doubt(const Observation& doubt) { doubts().emplace(doubt.sites.front(), doubt); }

void drop_doubt(Site site) { doubts().erase(site); }

void confirm(const std::vector<Observation>& confirmed) {
  for (Observation doubt : confirmed) {
    if (doubts().erase(doubt.sites.front()) == 0) continue;
    doubt.severity = Severity::error;
    run_log().add(doubt);
  }
}

void suspect_local(Site site) { suspected_locals().insert(site); }

void report_doubts(bool has_failed) {
  const bool is_explained = run_log().has_error();
  for (const Site site : std::exchange(suspected_locals(), {})) {
    if (has_failed && !is_explained) add_doubt(describe_local(site));
  }
  for (auto& [site, doubt] : std::exchange(doubts(), {})) {
    doubt.severity = has_failed && !is_explained ? Severity::error : Severity::warning;
    run_log().add(doubt);
  }
}

void host_reads_unwritten(const Allocation& allocation, const Access& access) {
  if (!allocation.garbage_causes.empty()) return confirm(allocation.garbage_causes);
  if (allocation.space != Space::managed || !is_poison(access.address, access.size) ||
      doubts().contains(access.site) || run_log().has_error()) {
    return;
  }
  add_doubt({"uninitialized-read",
             Severity::warning,
             describe_element(allocation, access.address, access.size),
             {"the host reads it here, but nothing has written it",
              "Managed memory starts as garbage. Check that the grid covers the whole array."},
             {access.site}});
}

}  // namespace emu
