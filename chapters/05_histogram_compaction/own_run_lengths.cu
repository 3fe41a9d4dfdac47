// Run-length encoding: replace each run of equal neighbours by its value and its length.
// The lesson has an example, and chapters/05_histogram_compaction/exercises.hpp the contract.
#include "exercises.hpp"

void encode_runs(const int* values, size_t count, int* run_values, unsigned* run_lengths,
                 unsigned* runs, Scratch scratch) {}
