#include "harness/chapter/bench.hpp"

#include <iostream>

#include "cpu_loops.hpp"
#include "estimated_time.hpp"
#include "measure.hpp"
#include "problems.hpp"

using namespace course;

namespace {

constexpr size_t question_size = 18'000;  // the array that the lesson's question asks about

bool has_gpu(const Field& field) { return field.device().backend() == Backend::gpu; }

// An estimate is too rough to be worth every power of two.
std::vector<size_t> race_sizes(const Field& field, size_t largest) {
  std::vector<size_t> sizes = {question_size};
  for (size_t size = 256; size <= largest; size *= has_gpu(field) ? 2 : 4) sizes.push_back(size);
  std::ranges::sort(sizes);
  return sizes;
}

std::vector<float> random_floats(size_t count, Random& random) {
  return random.values(count, -1e6f, 1e6f);
}

// Empty unless the one contender for the job gives the right answer.
std::optional<Times> gpu_times(Field& field, const std::string& job, const Problem& problem,
                               Timing timing) {
  for (const Attempt& attempt :
       field.attempt(job, problem, timing, [](const Step&) { return true; })) {
    if (attempt.verdict.passed()) return attempt.times;
    if (attempt.step->is_peer) std::cerr << attempt.step->title << ": " << attempt.verdict.message;
  }
  return std::nullopt;
}

Microseconds gpu_time(Field& field, const std::string& job, const Problem& problem, Timing timing) {
  static const Projections recorded = projections_from_json_text(recorded_estimates());
  if (!has_gpu(field)) return estimated_time(recorded, job, problem, timing);
  const std::optional<Times> times = gpu_times(field, job, problem, timing);
  return times ? Microseconds(times->median) : std::nullopt;
}

// A small job is quicker than reading the clock, so time a batch of them.
size_t batch_for(size_t size) { return std::max<size_t>(1, 65'536 / size); }

template <typename Work>
double cpu_time(size_t size, Work work) {
  const size_t batch = batch_for(size);
  const auto run_batch = [&] {
    for (size_t call = 0; call < batch; ++call) work();
  };
  return repeat_timing([&] { return host_time(run_batch) / static_cast<double>(batch); }).median;
}

// Every sort gets new values. On the same ones, the branch predictor would learn the answers.
double cpu_sort_time(size_t size, Random& random) {
  const size_t batch = batch_for(size);
  return repeat_timing([&] {
           std::vector<float> values = random_floats(batch * size, random);
           return host_time([&] {
                    for (float* first = values.data(); first != values.data() + values.size();
                         first += size)
                      std::sort(first, first + size);
                  }) /
                  static_cast<double>(batch);
         })
      .median;
}

Race race_maximum(Field& field, Random& random) {
  Race race{"maximum of floats",
            {},
            {{"CPU"}, {"on the device", 0}, {"with transfers", 0}, {"pinned, step 9.2", 0}}};
  for (const size_t size : race_sizes(field, size_t{1} << 24)) {
    const std::vector<float> values = random_floats(size, random);
    const Problem problem = maximum_of(values);
    const Problem chunked = chunked_maximum_of(values, std::min(size, usual_chunk_size));
    race.record(size, {cpu_time(size, [&] { cpu_max(values); }),
                       gpu_time(field, maximum_job, problem, Timing::waited),
                       gpu_time(field, maximum_job, problem, Timing::with_transfers),
                       gpu_time(field, chunks_job, chunked, Timing::waited)});
  }
  return race;
}

Race race_sort(Field& field, Random& random) {
  Race race{"sort of floats", {}, {{"std::sort"}, {"on the device", 0}, {"with transfers", 0}}};
  for (const size_t size : race_sizes(field, size_t{1} << 19)) {
    const Problem problem = sorted_copy_of(random_floats(size, random));
    race.record(size,
                {cpu_sort_time(size, random), gpu_time(field, sort_job, problem, Timing::waited),
                 gpu_time(field, sort_job, problem, Timing::with_transfers)});
  }
  return race;
}

// Each way has the CPU loop that starts from the same data as its rival: offsets, or nested lists.
Race race_longest(Field& field, Random& random) {
  Race race{"longest sublist",
            {},
            {{"CPU, offsets"},
             {"on the device", 0},
             {"with transfers", 0},
             {"CPU, nested"},
             {"with flattening", 3}}};
  std::vector<std::vector<float>> lists;
  for (const size_t size : race_sizes(field, size_t{1} << 22)) {
    while (lists.size() < size) lists.emplace_back(random.below(7));
    std::vector<size_t> offsets(size + 1);
    const double flattening = cpu_time(size, [&] { flatten(lists, offsets.data()); });
    const Problem problem = longest_of(offsets);
    const Microseconds transferred = gpu_time(field, longest_job, problem, Timing::with_transfers);
    race.record(size, {cpu_time(size, [&] { cpu_longest(offsets); }),
                       gpu_time(field, longest_job, problem, Timing::waited), transferred,
                       cpu_time(size, [&] { cpu_longest(lists); }),
                       transferred ? Microseconds(flattening + *transferred) : std::nullopt});
  }
  return race;
}

}  // namespace

TextTable measure_timing_traps(Field& field, Random& random) {
  TextTable rows = {{"what is timed", "time"},
                    {"starting CUDA", microseconds_text(field.start_up_microseconds)}};
  const Problem small = maximum_of(random_floats(question_size, random));
  if (const std::optional<Times> times = gpu_times(field, maximum_job, small, Timing::waited)) {
    rows.push_back({"maximum of 18,000 floats, the first call", microseconds_text(times->first)});
    rows.push_back({"the same, a later call", microseconds_text(times->median)});
  }
  const Problem large = sorted_copy_of(random_floats(size_t{1} << 22, random));
  rows.push_back({"sort of 2^22 floats, without synchronising",
                  microseconds_text(gpu_time(field, sort_job, large, Timing::queued))});
  rows.push_back({"the same, until it is done",
                  microseconds_text(gpu_time(field, sort_job, large, Timing::waited))});
  return rows;
}

std::vector<Race> measure_races(Field& field, Random& random) {
  std::vector<Race> races = {race_maximum(field, random), race_sort(field, random),
                             race_longest(field, random)};
  for (Race& race : races) race.is_estimated = !has_gpu(field);
  return races;
}

void bench_chapter(Bench& bench) {
  Data data = bench.data(1 << 24);
  Random& random = data.random;
  bench.table(timing_traps_title, measure_timing_traps(bench.field(), random));
  for (const Race& race : measure_races(bench.field(), random))
    bench.table(title_of(race), race.table());

  const size_t size = data.size;
  bench.compare(longest_job, "longest sublist",
                longest_of(offsets_of(random.values<size_t>(size, 0, 1000))));
  const std::vector<float> values = random_floats(size, random);
  bench.compare(chunks_job, "maximum of pinned host data, in chunks",
                chunked_maximum_of(values, usual_chunk_size), {}, Timing::waited);
  bench.compare(chunks_job, "maximum of pinned host data, in one piece",
                chunked_maximum_of(values, std::max<size_t>(size, 1)), {}, Timing::waited);
}
