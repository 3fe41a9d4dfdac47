// A sparse matrix times a vector.
// exercises.hpp has the contract, and the lesson has a worked example and the budget.
#include "exercises.hpp"

void multiply_sparse(const int* row_starts, size_t row_count, const int* columns,
                     const double* entries, size_t count, const double* vector, double* product,
                     Scratch scratch) {}
