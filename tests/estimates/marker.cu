// Its launch parts one step's launches from the next one's in the profiler's log.
#include "harness/entry.hpp"

__global__ void end_of_subject() {}

void mark(int threads) { end_of_subject<<<1, threads>>>(); }

static const course::Registration<&mark> registration(course::Backend::gpu, "{}", "mark");
