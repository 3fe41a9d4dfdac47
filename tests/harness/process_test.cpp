#include <doctest/doctest.h>
#include <sched.h>

#include <list>

#include "base/process.hpp"
#include "harness/remote_runner.hpp"

namespace course {

TEST_CASE("a child that floods its output is cut short and stopped at the deadline") {
  const sys::Outcome outcome =
      sys::run({"yes"}, sys::seconds_from_now(0.3), {.output_limit = 1000});
  CHECK(outcome.timed_out);
  CHECK(outcome.output.size() == 1000);
}

// Eight programs spin on the one core that the child may use, so it needs nine times its own time.
TEST_CASE("waiting for a core does not count towards a deadline, and sleeping does") {
  const sys::Command pinned = {"taskset", "-c", std::to_string(sched_getcpu()), "sh", "-c"};
  std::list<sys::Process> rivals;
  while (rivals.size() < 8)
    rivals.emplace_back(sys::join({pinned, {"while :; do :; done"}}), sys::ProcessOptions{});
  const std::string spin_for_a_quarter_second =
      "while read -r used _ </proc/$$/schedstat && [ $used -lt 250000000 ]; do :; done";
  CHECK(sys::run(sys::join({pinned, {spin_for_a_quarter_second}}), sys::seconds_from_now(1))
            .succeeded());
  CHECK(sys::run(sys::join({pinned, {"exec sleep 60"}}), sys::seconds_from_now(0.3)).timed_out);
}

TEST_CASE("a missing program is named") {
  const sys::Outcome outcome = sys::run({"no-such-program"});
  CHECK(outcome.exit_code == 127);
  CHECK(outcome.output.starts_with("cannot run no-such-program"));
}

TEST_CASE("what is not a reply is a crash") {
  Call call;
  call.output<float>("result", 1);
  for (const std::string bytes : {R"(\377\377\377\377\377\377\377\377)", R"(\2\0\0\0\0\0\0\0{})",
                                  R"(\2\0\0\0\0\0\0\0no)", R"(\2\0\0)"}) {
    RemoteRunner runner({"sh", "-c", "head -c 1 <&3 >/dev/null; printf '" + bytes + "' >&3"}, 30);
    CHECK(runner.call(call).end == Reply::End::crashed);
  }
}

}  // namespace course
