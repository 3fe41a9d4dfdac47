#include "emulator/runtime/timeline.hpp"

#include "emulator/control.hpp"
#include "emulator/runtime/work_queue.hpp"

namespace emu {

void Timeline::add(const Operation& operation) {
  by_stream_.resize(std::max<size_t>(by_stream_.size(), operation.stream + 1));
  by_stream_[operation.stream].push_back({&operation, host_time_});
  unscheduled_.push_back(&operation);
}

void Timeline::host_calls() {
  if (options().count && !replays_graph) host_time_ += chosen_card().host_call_us;
}

void Timeline::set_work(const Operation& operation, TimedWork work, double busy_microseconds) {
  Entry& entry = by_stream_[operation.stream][operation.position - 1];
  work.name = operation.name;
  work.stream = operation.stream;
  entry.work = std::move(work);
  entry.busy_microseconds = busy_microseconds;
}

void Timeline::set_launch(const Operation& operation, const Workload& workload) {
  if (!workload.was_counted()) return;
  const Estimate time = estimate(workload, chosen_card());
  set_work(operation, {.estimate_us = time.microseconds}, time.busy_microseconds);
}

double Timeline::latest_end(const StreamClock& clock) const {
  double latest = 0;
  for (unsigned stream = 0; stream < by_stream_.size(); ++stream) {
    // An operation's own clock includes it, so the one before it is looked at too.
    for (uint32_t position = clock[stream]; position != 0 && position + 2 > clock[stream];) {
      latest = std::max(latest, by_stream_[stream][--position].end);
    }
  }
  return latest;
}

// Each engine takes its work in the order in which the host queued it.
void Timeline::schedule() {
  std::erase_if(unscheduled_, [&](const Operation* operation) {
    if (work_queue().holds_any_of(operation->clock)) return false;
    Entry& entry = by_stream_[operation->stream][operation->position - 1];
    entry.end = std::max(entry.queued_at, latest_end(operation->clock));
    if (!entry.work) return true;
    TimedWork& work = work_.emplace_back(*std::exchange(entry.work, std::nullopt));
    double& free_at = engine_free_at_[static_cast<size_t>(work.engine)];
    work.start_us = std::max(entry.end, free_at);
    free_at = work.start_us + entry.busy_microseconds;
    entry.end = work.start_us + work.estimate_us;
    return true;
  });
}

double Timeline::end_of(const StreamClock& clock) {
  schedule();
  return latest_end(clock);
}

void Timeline::host_waits_for(const StreamClock& clock) {
  host_time_ = std::max(host_time_, end_of(clock));
}

void Timeline::host_synchronises() {
  if (options().count) host_time_ += chosen_card().launch_and_wait_us - chosen_card().host_call_us;
}

std::vector<TimedWork> Timeline::take() {
  schedule();
  std::ranges::stable_sort(work_, {}, &TimedWork::start_us);
  const double first = work_.empty() ? 0 : work_.front().start_us;
  for (TimedWork& each : work_) each.start_us -= first;
  return std::exchange(work_, {});
}

Timeline& timeline() {
  static Timeline& only = *new Timeline;  // never destroyed: static destructors still call CUDA
  return only;
}

}  // namespace emu
