// When each launch and copy would run on the chosen card, if the host did nothing but queue them.
#pragma once

#include <optional>
#include <vector>

#include "emulator/report/report.hpp"
#include "emulator/runtime/streams.hpp"

namespace emu {

class Timeline {
 public:
  void add(const Operation& operation);
  void host_calls();  // to queue the last operation

  // What an operation turns out to be. Others, such as events, take no time.
  void set_work(const Operation& operation, TimedWork work, double busy_microseconds);
  void set_launch(const Operation& operation, const Workload& workload);

  // Of operations that have run.
  double end_of(const StreamClock& clock);

  void host_works(double microseconds) { host_time_ += microseconds; }
  void host_waits_for(const StreamClock& clock);
  void host_synchronises();  // which takes longer than to wait for a copy

  std::vector<TimedWork> take();

  bool replays_graph = false;  // one call queues all of its work

 private:
  struct Entry {
    const Operation* operation;
    double queued_at;
    std::optional<TimedWork> work = {};
    double busy_microseconds = 0;
    double end = 0;
  };

  void schedule();
  double latest_end(const StreamClock& clock) const;

  std::vector<std::vector<Entry>> by_stream_;
  std::vector<const Operation*> unscheduled_;
  std::array<double, engine_names.size()> engine_free_at_{};
  double host_time_ = 0;
  std::vector<TimedWork> work_;
};

Timeline& timeline();

}  // namespace emu
