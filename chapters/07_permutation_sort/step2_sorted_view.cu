// Step 2: a sorted view.
// Step 1 wrote a sorted copy of every column. A column that is read only once needs no copy: a
// permutation iterator looks up each cell when the algorithm asks for it.
#include <thrust/execution_policy.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/scan.h>

#include "steps.hpp"

// A scan adds in the type that it reads, whatever type it writes.
struct ToDouble {
  __host__ __device__ double operator()(float cell) const { return cell; }
};

void running_totals(const float* column, const unsigned* order, size_t rows, double* totals,
                    Scratch) {
  // TODO: scan the cells column[order[0]], column[order[1]], ... into `totals`, adding in double.
  // Use one Thrust algorithm and no temporary array.
}
