#include <iostream>

#include "harness/chapter/chapter.hpp"
#include "problems.hpp"
#include "steps.hpp"

using namespace course;

void bench_chapter(Bench& bench);

static std::vector<unsigned> example_samples(Run& run) {
  std::vector<unsigned> samples;
  std::vector<unsigned> flags;
  std::vector<unsigned> inclusive;
  for (unsigned bin = 0, kept = 0; bin < example_counts.size(); ++bin) {
    samples.insert(samples.end(), example_counts[bin], bin);
    flags.push_back(example_counts[bin] > 0);
    inclusive.push_back(kept += flags.back());
  }
  run.out() << "samples:        " << list_text<unsigned>(samples)
            << "\ncounts:         " << list_text<unsigned>(example_counts)
            << "\nflags:          " << list_text<unsigned>(flags)
            << "\ninclusive scan: " << list_text<unsigned>(inclusive) << '\n';
  return samples;
}

static std::vector<unsigned> samples_from_file(Run& run) {
  std::vector<unsigned> samples = run.column<unsigned>();
  const auto large = std::ranges::find_if(samples, [](unsigned bin) { return bin >= max_bins; });
  if (large == samples.end()) return samples;
  // A single line of numbers is one row, however many samples it holds.
  const size_t row = std::min<size_t>(large - samples.begin(), run.table().row_count() - 1);
  throw InputError(text(run.table().place(row), ": the sample ", *large, " is above the last bin, ",
                        max_bins - 1, ". To count keys of any size, use chapter 6."));
}

static void run_chapter(Run& run) {
  std::vector<unsigned> samples = run.has_input()    ? samples_from_file(run)
                                  : run.is_example() ? example_samples(run)
                                                     : run.random().values(run.size(), 0U, 255U);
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
                       .bench = bench_chapter,
                       .device_bytes_per_value = 2 * sizeof(unsigned)});
}
