#include "commands/grade/machine.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>

namespace course::grading {

uint64_t available_memory_mib(const sys::Path& root) {
  uint64_t bytes = UINT64_MAX;
  std::ifstream memory(root / "proc/meminfo");
  for (std::string word; memory >> word;) {
    if (uint64_t kib = 0; word == "MemAvailable:" && memory >> kib) bytes = kib << 10;
  }
  // "0::/path" in version 2 of control groups, and "4:memory:/path" in version 1.
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_old = line.find(":memory:") != std::string::npos;
    if (!is_old && !line.starts_with("0::")) continue;
    sys::Path folder = root / (is_old ? "sys/fs/cgroup/memory" : "sys/fs/cgroup");
    for (const sys::Path& level : sys::Path(line.substr(line.find('/')))) {
      folder /= level.relative_path();
      std::ifstream file(folder / (is_old ? "memory.limit_in_bytes" : "memory.max"));
      if (uint64_t limit = 0; file >> limit) bytes = std::min(bytes, limit);
    }
  }
  return bytes >> 20;
}

size_t jobs_that_fit(size_t cores, uint64_t available_mib, uint64_t limit_mib) {
  constexpr uint64_t for_the_checks = 256;  // which hold a large case's input and answer
  return std::clamp<uint64_t>(available_mib / (limit_mib + for_the_checks), 1, cores);
}

size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace course::grading
