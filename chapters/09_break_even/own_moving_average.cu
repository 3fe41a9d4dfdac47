// Exercise: a moving average of data on the host, in a pipeline of three stages: upload, compute
// and download. exercises.hpp has the contract.
#include "exercises.hpp"

void moving_average(const float* values, size_t count, unsigned window, size_t chunk_size,
                    float* averages, Scratch scratch) {}
