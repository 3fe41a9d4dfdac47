// Promises that two names never mean the same memory: __restrict__, __ldg, and a second
// `extern __shared__` array. Only a launch that could break one has its accesses looked at.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "emulator/runtime/thread.hpp"

namespace emu {

class Aliasing {
 public:
  struct Parameter {
    const char* name;
    bool is_restricted;
    uintptr_t address;
  };

  void compare_parameters(const std::vector<Parameter>& parameters);
  void look_for_views();
  void expect_read_only_loads();

  // Before the race detector adds the access to the shadow.
  void watch(const Thread& thread, const Allocation& allocation, Shadow& shadow,
             const Access& access) {
    if (!neighbours_.empty() || has_read_only_loads_)
      compare_with_earlier(thread, allocation, shadow, access);
    if (has_views_ && &allocation == &dynamic_shared_memory()) watch_views(thread, access);
  }

  void report() const;

 private:
  // Two accesses to one word, of which at least one writes.
  struct Conflict {
    Stamp earlier;
    Stamp later;
    const Allocation* allocation;
    Access access;
  };

  struct UnreadStore {
    uint32_t block;
    uintptr_t view;
    Site site;
  };

  void compare_with_earlier(const Thread& thread, const Allocation& allocation, Shadow& shadow,
                            const Access& access);
  void watch_views(const Thread& thread, const Access& access);
  void report_restricted(const Conflict& conflict) const;

  std::vector<std::pair<Parameter, Parameter>> neighbours_;  // in one allocation, the lower first
  std::unordered_map<Site, uintptr_t> lowest_addresses_;
  std::map<std::pair<Site, Site>, Conflict> conflicts_;
  std::unordered_map<uintptr_t, UnreadStore> unread_stores_;
  bool has_read_only_loads_ = false;
  bool has_views_ = false;
};

}  // namespace emu
