#include <cfloat>
#include <cstdio>
#include <set>

#include "base/text.hpp"
#include "emulator/api/graphs.hpp"
#include "emulator/api/loose_ends.hpp"
#include "emulator/control.hpp"

struct CUevent_st {
  emu::StreamClock clock;
  bool timed = true;
  bool recorded = false;
  bool was_queried = false;
  emu::CapturePlace captured = {};
};

namespace emu {
namespace {

constexpr int greatest_priority = -5;

std::set<cudaEvent_t>& live_events() {
  static auto& events = *new std::set<cudaEvent_t>;
  return events;
}

template <typename Body>
cudaError_t event_call(cudaEvent_t event, Body body) {
  return api_call([&](Site) {
    return live_events().contains(event) ? body() : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t wait_for(const StreamClock& clock) {
  const bool is_news = !streams().host_has_seen(clock);
  streams().host_waits_for(clock);
  if (is_news) timeline().host_synchronises();
  notice_device();
  return cudaSuccess;
}

// Work that the host has not waited for is not ready when it is first asked about, as on a GPU.
cudaError_t query(const StreamClock& clock, bool is_first_time) {
  if (streams().host_has_seen(clock)) return wait_for(clock);
  work_queue().advance();
  return is_first_time || work_queue().holds_any_of(clock) ? cudaErrorNotReady : wait_for(clock);
}

cudaError_t query(CUevent_st& event) {
  return query(event.clock, !std::exchange(event.was_queried, true));
}

void say_what_times_are() {
  static bool has_said = false;
  if (std::exchange(has_said, true)) return;
  if (options().count) {
    fmt::print(stderr, "note: the times of events are estimates for the {}, not measurements\n",
               chosen_card().label());
  } else {
    std::fputs("note: without counts there are no estimates, so events are 0 ms apart\n", stderr);
  }
}

}  // namespace
}  // namespace emu

inline namespace emu_device {

using emu::answer, emu::api_call, emu::event_call, emu::Site, emu::Stream, emu::stream_call,
    emu::streams;

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return api_call([&](Site) {
    if (flags > cudaStreamNonBlocking) return cudaErrorInvalidValue;
    Stream& created = streams().create(flags != cudaStreamNonBlocking);
    created.priority = std::clamp(priority, emu::greatest_priority, 0);
    return answer(stream, &created);
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return stream_call(stream,
                     [&](Stream& found, Site) { return answer(flags, !found.waits_for_default); });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return stream_call(stream, [&](Stream& found, Site) { return answer(priority, found.priority); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  answer(least, 0);
  answer(greatest, emu::greatest_priority);
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return stream_call(stream, [&](Stream& found, Site) {
    if (found.index == 0 || stream == cudaStreamPerThread) return cudaErrorInvalidResourceHandle;
    found.destroyed = true;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return stream_call(stream, [](Stream& found, Site site) {
    if (const cudaError_t error = emu::forbid_in_capture(site, &found)) return error;
    streams().catch_up(found);
    return emu::wait_for(found.clock);
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return stream_call(stream, [](Stream& found, Site site) {
    if (const cudaError_t error = emu::forbid_in_capture(site, &found)) return error;
    streams().catch_up(found);
    const uint32_t position = found.clock[found.index] + 1;
    return emu::query(found.clock, std::exchange(found.queried_at, position) != position);
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return event_call(event, [&] { return emu::query(*event); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return stream_call(stream, [&](Stream& found, Site) {
    if (!emu::live_events().contains(event)) return cudaErrorInvalidResourceHandle;
    if (event->captured.capture != nullptr) return emu::join_capture(found, event->captured);
    found.clock.join(event->clock);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return api_call([&](Site) {
    if (event == nullptr) return cudaErrorInvalidValue;
    *event = new CUevent_st{.clock = {}, .timed = (flags & cudaEventDisableTiming) == 0};
    emu::live_events().insert(*event);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return event_call(event, [&] {
    emu::give_up_on_time(event);
    emu::live_events().erase(event);
    delete event;
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return stream_call(stream, [&](Stream& found, Site) {
    if (!emu::live_events().contains(event)) return cudaErrorInvalidResourceHandle;
    emu::give_up_on_time(event);
    event->captured = found.captured;
    event->clock = streams().start(found, "cudaEventRecord", 1).operation.clock;
    event->was_queried = false;
    event->recorded = found.captured.capture == nullptr;
    return cudaSuccess;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return event_call(event, [&] { return emu::wait_for(event->clock); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  return api_call([&](Site site) {
    for (cudaEvent_t event : {start, stop}) {
      if (!emu::live_events().contains(event) || !event->timed || !event->recorded) {
        return cudaErrorInvalidResourceHandle;
      }
    }
    // A program may ask again until it gets an answer.
    const cudaError_t status = emu::query(*stop);
    emu::note_missing_time(stop, status == cudaErrorNotReady ? site : 0);
    if (status != cudaSuccess) return status;
    emu::say_what_times_are();
    const double microseconds =
        emu::timeline().end_of(stop->clock) - emu::timeline().end_of(start->clock);
    // An exact 0 would trip programs that test for it.
    return answer(milliseconds, microseconds != 0 ? microseconds / 1000 : FLT_MIN);
  });
}

}  // namespace emu_device
