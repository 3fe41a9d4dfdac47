// What is remembered about a learner's steps. It lives in the workspace, and moves with it.
#pragma once

#include <utility>

#include "course/catalog.hpp"
#include "harness/verdict.hpp"

namespace course {

enum class Route : uint8_t { all_steps, short_path };

inline bool lies_on(Route route, const Step& step) {
  return route == Route::all_steps || !step.optional;
}

class Progress {
 public:
  explicit Progress(sys::Path workspace) : workspace_(std::move(workspace)) {}

  sys::Path file(const Step& step) const { return workspace_ / step.file; }

  // `source` is the file as it was before the check, since it may have been saved again meanwhile.
  void record(const Step& step, const std::string& source, Status status) const;

  // Empty if the file has changed since its last check, or never had one.
  std::optional<Status> status(const ChosenStep& chosen) const;

  // A skeleton's own time does not tell a reset from the copy that filled the workspace.
  void record_reset(const Step& step) const;

  // The first of `steps` that has not passed, going round from the one edited or reset last.
  std::optional<ChosenStep> current(const std::vector<ChosenStep>& steps,
                                    Route route = Route::all_steps) const;

  size_t hints_seen(const Step& step) const;
  void set_hints_seen(const Step& step, size_t count) const;

 private:
  sys::Path note(const Step& step, const char* kind) const;

  sys::Path workspace_;
};

std::string painted_name(Status status);

// A path as the learner would type it.
std::string shown(const sys::Path& path);

}  // namespace course
