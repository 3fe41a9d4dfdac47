// Chapter 4's jobs as calls and their checks, for the executable, the benchmark and the tests.
#pragma once

#include "harness/problem.hpp"

template <typename T>
inline const std::string variance_job = sizeof(T) == sizeof(float) ? "float" : "double";
template <typename T>
inline const std::string columns_job =
    sizeof(T) == sizeof(float) ? "float columns" : "double columns";
inline const std::string sum_job = "sum";

// NumAcc4 of NIST's Statistical Reference Datasets: mean 10000000.2, sample deviation 0.1.
std::vector<double> numacc4();

template <typename T>
course::Problem variance_of(std::vector<T> values, size_t ddof, course::Placement placement = {});

template <typename T>
course::Problem column_variances_of(std::vector<T> matrix, size_t columns, size_t ddof,
                                    course::Placement placement = {});

course::Problem sum_of(std::vector<float> values);  // of values >= 0

// All cells are equal, but for a 0 in the very first. It is the worst shift that a thread can have.
course::Problem column_variances_with_outlier(size_t rows, size_t columns);

// Inputs too large for the reference: `pattern`, `repeats` times over, which changes neither a mean
// nor a population variance.
course::Problem variance_of_repeated(std::vector<float> pattern, size_t repeats);
course::Problem column_variances_of_repeated(std::vector<float> pattern, size_t columns,
                                             size_t repeats);
