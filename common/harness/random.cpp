#include "harness/random.hpp"

#include <random>

namespace course {

uint64_t fresh_seed() { return std::random_device{}() % 1'000'000; }

}  // namespace course
