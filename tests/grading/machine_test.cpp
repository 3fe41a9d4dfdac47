#include "commands/grade/machine.hpp"

#include "support/course.hpp"

namespace course::test {

TEST_CASE("the default number of jobs fits the memory") {
  CHECK(grading::jobs_that_fit(64, 16'000, 4096) == 3);
  CHECK(grading::jobs_that_fit(2, 64'000, 4096) == 2);
  CHECK(grading::jobs_that_fit(8, 1000, 4096) == 1);
}

TEST_CASE("a control group's limit counts, at any level and in both versions") {
  const Shell root;
  root.write("proc/meminfo", "MemTotal: 16777216 kB\nMemAvailable: 8388608 kB\n");
  root.write("proc/self/cgroup", "4:memory:/old\n0::/job/step\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  CHECK(grading::available_memory_mib(root.folder()) == 8192);
  root.write("sys/fs/cgroup/job/memory.max", "4294967296\n");
  CHECK(grading::available_memory_mib(root.folder()) == 4096);
  root.write("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "1073741824\n");
  CHECK(grading::available_memory_mib(root.folder()) == 1024);
}

}  // namespace course::test
