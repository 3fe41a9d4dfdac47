#include "harness/chapter/sweep.hpp"

#include "base/parallel.hpp"

namespace course {

static Attempt time_one(Field& field, const std::string& id, const std::string& job,
                        const Problem& problem) {
  Attempt attempt = std::move(
      field.attempt(job, problem, Timing::resident, [&](const Step& step) { return step.id == id; })
          .at(0));
  attempt.outputs = {};
  return attempt;
}

std::vector<SweepPoint> measure_sweep(Field& field, const Side& step, const Side& peer,
                                      size_t largest_size, const Random& random) {
  if (!field.has(step.id) || !field.has(peer.id)) return {};
  const size_t kinds = all_distributions.size();
  const bool shared = peer.job.empty();

  std::vector<SweepPoint> points;
  for (size_t size = smallest_sweep_size; size <= largest_size; size *= 4) {
    // The CPU references take far longer than the timing, so they run side by side, before it.
    std::vector<Problem> problems(shared ? kinds : 2 * kinds);
    sys::in_parallel(problems.size(), 0, [&](size_t index) {
      const Side& side = index < kinds ? step : peer;
      problems[index] = side.problem({size, all_distributions[index % kinds], random});
    });
    for (size_t kind = 0; kind < kinds; ++kind) {
      points.push_back({size, all_distributions[kind],
                        time_one(field, step.id, step.job, problems[kind]),
                        shared ? time_one(field, peer.id, step.job, problems[kind])
                               : time_one(field, peer.id, peer.job, problems[kinds + kind])});
    }
  }
  return points;
}

}  // namespace course
