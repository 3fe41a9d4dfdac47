#include "course/progress.hpp"

#include <fstream>

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "course/checker.hpp"

namespace course {

sys::Path Progress::note(const Step& step, const char* kind) const {
  return workspace_ / ".progress" / fmt::format("{}.{}", step.id, kind);
}

void Progress::record(const Step& step, const std::string& source, Status status) const {
  sys::write_file(note(step, "verdict"),
                  fmt::format("{} {}\n", sys::digest(source), name_of(status)));
}

std::optional<Status> Progress::status(const ChosenStep& chosen) const {
  const Step& step = *chosen.step;
  if (is_not_started(chosen, file(step))) return Status::not_started;
  std::string digest;
  std::string name;
  std::ifstream(note(step, "verdict")) >> digest >> name;
  if (digest != sys::digest(sys::read_file(file(step)))) return std::nullopt;
  return status_named(name);
}

void Progress::record_reset(const Step& step) const { sys::write_file(note(step, "reset"), "\n"); }

std::optional<ChosenStep> Progress::current(const std::vector<ChosenStep>& steps,
                                            Route route) const {
  std::vector<std::optional<Status>> statuses;
  size_t latest = 0;
  auto latest_time = std::filesystem::file_time_type::min();
  for (size_t index = 0; index < steps.size(); ++index) {
    const Step& step = *steps[index].step;
    const bool is_begun = statuses.emplace_back(status(steps[index])) != Status::not_started;
    std::error_code never_reset;
    const auto time =
        std::filesystem::last_write_time(is_begun ? file(step) : note(step, "reset"), never_reset);
    if (never_reset || time < latest_time) continue;
    latest = index;
    latest_time = time;
  }
  for (size_t ahead = 0; ahead < steps.size(); ++ahead) {
    const size_t index = (latest + ahead) % steps.size();
    if (statuses[index] != Status::passed && lies_on(route, *steps[index].step))
      return steps[index];
  }
  return std::nullopt;
}

size_t Progress::hints_seen(const Step& step) const {
  size_t count = 0;
  std::ifstream(note(step, "hints")) >> count;
  return count;
}

void Progress::set_hints_seen(const Step& step, size_t count) const {
  sys::write_file(note(step, "hints"), fmt::format("{}\n", count));
}

std::string painted_name(Status status) {
  using enum sys::Colour;
  return sys::painted(status == Status::passed ? green
                      : is_failure(status)     ? red
                                               : dim,
                      name_of(status));
}

std::string shown(const sys::Path& path) {
  const std::string relative = path.lexically_proximate(std::filesystem::current_path());
  return relative.starts_with("..") ? path.string() : relative;
}

}  // namespace course
