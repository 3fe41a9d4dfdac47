// Unique rows: list the first row of each different pair of sender and receiver.
// exercises.hpp has the contract, and the lesson has a worked example.
#include "exercises.hpp"

void unique_rows(const int* senders, const int* receivers, size_t rows, unsigned* kept_rows,
                 unsigned* kept_count, Scratch scratch) {
  // TODO: write the kernels above this function, and launch them here.
}
