#include "harness/remote_runner.hpp"

#include "harness/limit_notes.hpp"
#include "harness/protocol.hpp"

namespace course {

static std::string with_note_if_cut(const std::string& printed) {
  if (printed.size() < limit_notes::most_printed_bytes) return printed;
  return fmt::format("{}\n{}", printed, limit_notes::output);
}

Reply RemoteRunner::call(const Call& call) {
  constexpr double bytes_per_extra_second = 1 << 20;
  if (!process_) {
    process_.emplace(
        command_,
        sys::ProcessOptions{.channel = true, .output_limit = limit_notes::most_printed_bytes});
  }
  sys::Process& process = *process_;
  double seconds = seconds_;
  for (const Argument& argument : call.arguments) {
    seconds += static_cast<double>(argument.content_bytes) / bytes_per_extra_second;
  }
  const sys::Deadline deadline = sys::seconds_from_now(seconds);
  const Send send = [&](const void* bytes, size_t size) {
    return process.send(bytes, size, deadline);
  };
  const Receive receive = [&](void* bytes, size_t size) {
    return process.receive(bytes, size, deadline);
  };

  if (std::optional<Reply> reply =
          send_call(send, call) ? receive_reply(receive, call) : std::nullopt) {
    reply->printed = with_note_if_cut(process.take_output());
    if (reply->end > Reply::End::no_room || reply->report.has_error()) process_.reset();
    return std::move(*reply);
  }

  const bool late = process.is_late(deadline);
  const sys::Outcome outcome = process.finish(sys::seconds_from_now(late ? 0 : 2));
  process_.reset();
  Reply reply;
  reply.printed = with_note_if_cut(outcome.output);
  reply.end = late ? Reply::End::timed_out : Reply::End::crashed;
  reply.message =
      late ? fmt::format(
                 "the call did not return within {} s. Does every loop in the host function end?",
                 static_cast<int>(seconds))
      : outcome.timed_out ? "the step's process sent something that is not a result"
                          : fmt::format("the step's process {} before the host function returned",
                                        outcome.describe());
  return reply;
}

sys::Outcome RemoteRunner::stop() {
  if (!process_) return {};
  sys::Outcome outcome = process_->finish(sys::seconds_from_now(seconds_));
  process_.reset();
  return outcome;
}

}  // namespace course
