#include <nlohmann/json.hpp>

#include "harness/chapter/chapter.hpp"
#include "measure.hpp"
#include "problems.hpp"
#include "ragged_list.hpp"

using namespace course;

static void solve_all(Run& run) {
  std::vector<size_t> offsets = run.has_input() ? read_list_offsets(run.input_path(), run.limit())
                                : run.is_example()
                                    ? example_offsets
                                    : offsets_of(run.random().values<size_t>(run.size(), 0, 1000));
  run.show_example("offsets:", example_offsets);
  if (const auto outputs = run.solve(longest_job, longest_of(std::move(offsets)))) {
    run.result_index("index", outputs->value<size_t>("index"));
    run.result("length", outputs->value<size_t>("length"));
  }

  // A file's elements need not be numbers, so step 2 has nothing to do there.
  if (run.has_input()) return;
  run.solve(chunks_job, chunked_maximum_of(run.example_or_random(example_elements, -1e6f, 1e6f),
                                           run.is_example() ? 4 : usual_chunk_size));
}

static void show_table(Run& run, const std::string& title, const TextTable& table) {
  run.out() << '\n' << title << '\n' << aligned_table(table, 1) << std::flush;
}

static void run_chapter(Run& run) {
  solve_all(run);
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
    const std::string card = emu::chosen_card().label();
    run.out()
        << "\nThe CPU's times were measured on this machine. Those with a ~ are estimates for the\n"
        << card << "; docs/performance.md#chapter-9 has measured ones.\n";
    run.result_json("estimated_for", nlohmann::json(card).dump());
    run.result_json("recorded_gpu_times", "\"docs/performance.md#chapter-9\"");
  }
}

int main(int argc, char** argv) {
  return chapter_main(argc, argv,
                      {.question = "the longest list in a JSON list of lists",
                       .options = {},
                       .run = run_chapter,
                       .device_bytes_per_value = 2 * sizeof(size_t)});
}
