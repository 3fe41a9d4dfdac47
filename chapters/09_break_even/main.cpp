#include "harness/chapter/chapter.hpp"
#include "measure.hpp"
#include "problems.hpp"
#include "ragged_list.hpp"
#include "steps.hpp"

using namespace course;

void bench_chapter(Bench& bench);

static void answer(Run& run) {
  std::vector<size_t> offsets = run.has_input() ? read_list_offsets(run.input_path(), run.limit())
                                : run.is_example()
                                    ? example_offsets
                                    : offsets_of(run.random().values<size_t>(run.size(), 0, 1000));
  if (run.is_example()) run.out() << "offsets: " << list_text<size_t>(offsets) << '\n';
  if (const auto outputs = run.solve(longest_job, longest_of(std::move(offsets)))) {
    const auto index = outputs->value<size_t>("index");
    run.result("index", index == no_index ? std::nullopt : std::optional(index));
    run.result("length", outputs->value<size_t>("length"));
  }

  // A file's elements need not be numbers, so step 2 has nothing to do there.
  if (run.has_input()) return;
  run.solve(chunks_job, run.is_example()
                            ? chunked_maximum_of(example_elements, 4)
                            : chunked_maximum_of(run.random().values(run.size(), -1e6f, 1e6f),
                                                 usual_chunk_size));
}

static void show_table(Run& run, const std::string& title, const TextTable& table) {
  run.out() << '\n' << title << '\n' << aligned_table(table, 1) << std::flush;
}

static void run_chapter(Run& run) {
  answer(run);
  if (run.on_gpu())
    show_table(run, timing_traps_title, measure_timing_traps(run.field(), run.random()));

  std::string json;
  for (const Race& race : measure_races(run.field(), run.random())) {
    show_table(run, title_of(race), race.table());
    json += (json.empty() ? "" : ", ") + race.json();
  }
  run.result_json("races", '[' + json + ']');
  if (run.on_gpu()) {
    run.result_json("start_up_microseconds", json_number(run.field().start_up_microseconds));
  } else {
    run.out()
        << "\nThose are this machine's CPU times. With no GPU there is no break-even to find: "
           "see the\nrecorded one in docs/performance.md#chapter-9.\n";
    run.result_json("recorded_gpu_times", "\"docs/performance.md#chapter-9\"");
  }
}

int main(int argc, char** argv) {
  return chapter_main(argc, argv,
                      {.question = "the longest list in a JSON list of lists",
                       .options = {},
                       .run = run_chapter,
                       .bench = bench_chapter,
                       .device_bytes_per_value = 2 * sizeof(size_t)});
}
