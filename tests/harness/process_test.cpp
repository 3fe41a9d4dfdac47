#include <doctest/doctest.h>

#include "base/process.hpp"
#include "harness/remote_runner.hpp"

namespace course {

TEST_CASE("a child that floods its output is cut short and stopped at the deadline") {
  const sys::Outcome outcome =
      sys::run({"yes"}, sys::seconds_from_now(0.3), {.output_limit = 1000});
  CHECK(outcome.timed_out);
  CHECK(outcome.output.size() == 1000);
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
