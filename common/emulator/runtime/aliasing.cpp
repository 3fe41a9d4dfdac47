#include "emulator/runtime/aliasing.hpp"

#include "base/text.hpp"
#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {

static std::map<std::string, Site> views_of_this_kernel() {
  std::map<std::string, Site> views;
  for (const DynamicView& view : dynamic_views()) {
    if (view.kernel == nullptr || view.kernel == current_launch->operation.name) {
      views.emplace(view.name, view.site);
    }
  }
  return views;
}

void Aliasing::compare_parameters(const std::vector<Parameter>& parameters) {
  current_launch->meter.loads_pass_stores =
      std::ranges::any_of(parameters, &Parameter::is_restricted);
  for (const Parameter& lower : parameters) {
    for (const Parameter& higher : parameters) {
      if (std::pair(lower.address, &lower) < std::pair(higher.address, &higher) &&
          (lower.is_restricted || higher.is_restricted) && in_arena(lower.address) &&
          allocation_at(lower.address) == allocation_at(higher.address)) {
        neighbours_.emplace_back(lower, higher);
        current_launch->is_watched = true;
      }
    }
  }
}

void Aliasing::look_for_views() {
  if (dynamic_views().size() > 1 && views_of_this_kernel().size() > 1) {
    has_views_ = current_launch->is_watched = true;
  }
}

void Aliasing::expect_read_only_loads() {
  has_read_only_loads_ = current_launch->is_watched = true;
}

void Aliasing::compare_with_earlier(const Thread& thread, const Allocation& allocation,
                                    Shadow& shadow, const Access& access) {
  const Launch& launch = *current_launch;
  const bool is_restricted = std::ranges::any_of(neighbours_, [&](const auto& pair) {
    return allocation_at(pair.first.address) == &allocation;
  });
  if (is_restricted) {
    uintptr_t& lowest = lowest_addresses_.try_emplace(access.site, access.address).first->second;
    lowest = std::min(lowest, access.address);
  } else if (allocation.space == Space::shared || !(access.read_only || writes(access.kind))) {
    return;
  }
  shadow.for_each_cell(allocation.shadow_offset(access.address), access.size,
                       [&](const Stamp& cell, size_t, size_t) {
                         shadow.for_each_stamp(cell, [&](const Stamp& earlier) {
                           if (!launch.owns(earlier.block) ||
                               !(writes(earlier.kind) || writes(access.kind)) ||
                               !(is_restricted || earlier.read_only || access.read_only)) {
                             return;
                           }
                           Stamp later = launch.stamp(thread, access.kind, access.site);
                           later.read_only = access.read_only;
                           conflicts_.try_emplace({earlier.site, access.site},
                                                  Conflict{earlier, later, &allocation, access});
                         });
                       });
}

// Two views may share the memory on purpose. But then neither overwrites what the other has just
// stored.
void Aliasing::watch_views(const Thread& thread, const Access& access) {
  if (access.kind != AccessKind::write) {
    for (size_t byte = 0; byte < access.size; ++byte) unread_stores_.erase(access.address + byte);
    return;
  }
  const UnreadStore store{thread.block->number, last_dynamic_view, access.site};
  const UnreadStore lost = std::exchange(unread_stores_[access.address], store);
  if (lost.block != store.block || lost.view == store.view || lost.site == store.site) return;

  has_views_ = false;
  Observation finding{"aliasing", Severity::warning, "", {}, {}, false, access.site};
  for (const auto& [name, site] : views_of_this_kernel()) {
    finding.subject += (finding.subject.empty() ? "" : " and ") + name;
    finding.sites.push_back(site);
  }
  std::ranges::sort(finding.sites);
  finding.details = {
      current_launch->describe(thread) +
          " stores to one of them at {see}, over a value of the other that nobody has read",
      "All extern __shared__ arrays start at the same address. Declare one, and point into it at "
      "different offsets."};
  run_log().add(finding);
}

// Accesses do not say which pointer they came through. One that ever reaches below the higher
// pointer is taken to use the lower one.
void Aliasing::report_restricted(const Conflict& conflict) const {
  const Stamp& earlier = conflict.earlier;
  const Stamp& later = conflict.later;
  for (const auto& [lower, higher] : neighbours_) {
    if (allocation_at(lower.address) != conflict.allocation ||
        conflict.access.address < higher.address)
      continue;
    const bool use_both = lower.address == higher.address
                              ? writes(earlier.kind) != writes(later.kind)
                              : (lowest_addresses_.at(earlier.site) < higher.address) !=
                                    (lowest_addresses_.at(later.site) < higher.address);
    if (!use_both) continue;
    // A value that was read before it was overwritten is right, unless nvcc moves the load.
    return run_log().add(
        {"aliasing",
         writes(earlier.kind) ? Severity::error : Severity::warning,
         describe_element(*conflict.allocation, conflict.access.address, conflict.access.size),
         {fmt::format("{} {} it here, and the same launch {} it at {{1}}", describe_thread(later),
                      writes(later.kind) ? "writes" : "reads",
                      writes(earlier.kind) ? "wrote" : "read"),
          fmt::format("the launch at {{2}} passes this array as both {} and {}", lower.name,
                      higher.name),
          "__restrict__ promises that no other pointer reaches the same memory. Drop it, or use "
          "two arrays."},
         {later.site, earlier.site, current_launch->site}});
  }
}

void Aliasing::report() const {
  // Errors first, so that no warning about the same lines is printed ahead of one.
  for (const bool after_write : {true, false}) {
    for (const auto& [sites, conflict] : conflicts_) {
      const Stamp& earlier = conflict.earlier;
      const Stamp& later = conflict.later;
      if (writes(earlier.kind) != after_write) continue;
      if (!earlier.read_only && !later.read_only) {
        report_restricted(conflict);
        continue;
      }
      run_log().add(
          {"global-race",
           after_write ? Severity::error : Severity::warning,
           describe_element(*conflict.allocation, conflict.access.address, conflict.access.size),
           {describe_thread(later) +
                (after_write ? " reads it here with __ldg" : " writes it here"),
            describe_thread(earlier) + (after_write ? " wrote it" : " read it with __ldg") +
                " at {1}, in the same launch",
            "No fence or barrier updates the read-only cache. Use a plain load for what the kernel "
            "writes."},
           {later.site, earlier.site}});
    }
  }
}

}  // namespace emu
