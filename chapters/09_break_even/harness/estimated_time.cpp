#include "estimated_time.hpp"

#include "problems.hpp"

using namespace course;

static Microseconds device_time(const Projections& recorded, const std::string& job, size_t size) {
  for (const auto& step : recorded) {
    for (const Projection& projection : step.second) {
      if (projection.job == job) return projection.at(size, emu::chosen_card()).microseconds;
    }
  }
  return std::nullopt;
}

Microseconds estimated_time(const Projections& recorded, const std::string& job,
                            const Problem& problem, Timing timing) {
  const emu::Card& card = emu::chosen_card();
  // Each chunk's kernel runs beside the next chunk's copy, so only the last adds to the time.
  const bool is_chunked = job == chunks_job;
  const Microseconds on_device =
      is_chunked ? device_time(recorded, maximum_job, std::min(problem.size, usual_chunk_size))
                 : device_time(recorded, job, problem.size);
  if (!on_device) return std::nullopt;

  double time = *on_device + card.launch_and_wait_us - card.launch_us;
  for (const Argument& array : problem.call.arguments) {
    const bool travels =
        array.role == Argument::Role::input || array.role == Argument::Role::output;
    if (!travels || (!is_chunked && timing != Timing::with_transfers)) continue;
    time += emu::copy_microseconds(static_cast<double>(array.bytes),
                                   is_chunked ? emu::Route::pinned : emu::Route::pageable, card);
  }
  return time;
}
