#include <iostream>

#include "harness/chapter/chapter.hpp"
#include "problems.hpp"
#include "steps.hpp"

using namespace course;

static std::vector<unsigned> example_samples() {
  std::vector<unsigned> samples;
  for (unsigned bin = 0; bin < example_counts.size(); ++bin) {
    samples.insert(samples.end(), example_counts[bin], bin);
  }
  return samples;
}

static void show_example(Run& run) {
  std::vector<unsigned> flags;
  std::vector<unsigned> inclusive;
  for (unsigned kept = 0; const unsigned count : example_counts) {
    flags.push_back(count > 0);
    inclusive.push_back(kept += flags.back());
  }
  run.show_example("samples:       ", example_samples());
  run.show_example("counts:        ", example_counts);
  run.show_example("flags:         ", flags);
  run.show_example("inclusive scan:", inclusive);
}

static void refuse_samples_without_bin(Run& run, const std::vector<unsigned>& samples) {
  const auto large = std::ranges::find_if(samples, [](unsigned bin) { return bin >= max_bins; });
  if (large == samples.end()) return;
  // A single line of numbers is one row, however many samples it holds.
  const size_t row = std::min<size_t>(large - samples.begin(), run.table().row_count() - 1);
  throw InputError(fmt::format(
      "{}: the sample {} is above the last bin, {}. To count keys of any size, use chapter 6.",
      run.table().place(row), *large, max_bins - 1));
}

static void run_chapter(Run& run) {
  std::vector<unsigned> samples = run.values(example_samples(), 0U, 255U);
  if (run.has_input()) refuse_samples_without_bin(run, samples);
  if (run.is_example()) show_example(run);
  const size_t bins = samples.empty() ? 0 : std::ranges::max(samples) + 1;
  if (!run.on_gpu() && bins > 2'000'000) {
    std::cerr << "note: the largest sample makes " << bins
              << " bins, and the emulator takes some seconds for each million.\n";
  }

  // Each stage gets the reference's result of the one before, so a wrong step spoils no other.
  const std::vector<unsigned> counts = reference_histogram(samples, bins);
  run.solve(histogram_job<unsigned>, histogram_of(std::move(samples), bins));

  std::optional<Outputs> sparse;
  if (bins <= max_bins_of_one_block)
    sparse = run.solve(drop_empty_of_256_job, drop_empty_of(counts));
  if (auto outputs = run.solve(drop_empty_job, drop_empty_of(counts))) sparse = std::move(outputs);
  if (sparse) {
    const unsigned kept = sparse->value<unsigned>("kept");
    run.result("bins", sparse->array<unsigned>("kept_bins").first(kept));
    run.result("counts", sparse->array<unsigned>("kept_counts").first(kept));
  }
  run.solve(scatter_job, scatter_of(reference_drop_empty(counts), bins));
}

int main(int argc, char** argv) {
  return chapter_main(argc, argv,
                      {.question = "the non-empty bins of a histogram",
                       .options = {column_option},
                       .run = run_chapter,
                       .device_bytes_per_value = 2 * sizeof(unsigned)});
}
