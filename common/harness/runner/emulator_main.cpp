#include "harness/runner/serve.hpp"

int main() {
  emu::listener().on_fatal = [] {
    course::Reply reply;
    reply.end = course::Reply::End::faulted;
    reply.report = emu::take_report(false);
    course::answer_call(reply);
  };
  return course::serve(course::emulator_device());
}
