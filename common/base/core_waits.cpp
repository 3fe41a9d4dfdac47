#include "base/core_waits.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace sys {

std::chrono::nanoseconds CoreWaits::so_far(int process) {
  using namespace std::chrono_literals;
  if (const auto now = std::chrono::steady_clock::now(); now - last_look_ >= 100ms) {
    add_thread("/proc/thread-self");
    add_process(process);
    if (last_look_ == start_) total_ = {};  // the first look also finds what came before the start
    last_look_ = now;
  }
  // Threads that only keep each other from the cores have lost nothing to other programs.
  return std::max(0ns, std::min(total_.waiting, last_look_ - start_ - total_.running));
}

// A process may end at any moment, and then has nothing more to add.
void CoreWaits::add_process(int process) {
  using std::filesystem::directory_iterator;
  std::error_code ended;
  for (directory_iterator thread("/proc/" + std::to_string(process) + "/task", ended);
       thread != directory_iterator(); thread.increment(ended)) {
    add_thread(thread->path());
    std::ifstream children(thread->path() / "children");
    for (int child = 0; children >> child;) add_process(child);
  }
}

void CoreWaits::add_thread(const std::string& folder) {
  int64_t running = 0;
  int64_t waiting = 0;
  if (!(std::ifstream(folder + "/schedstat") >> running >> waiting)) return;
  const Usage now{std::chrono::nanoseconds(running), std::chrono::nanoseconds(waiting)};
  Usage& before = threads_[folder];
  total_.running += now.running - before.running;
  total_.waiting += now.waiting - before.waiting;
  before = now;
}

}  // namespace sys
