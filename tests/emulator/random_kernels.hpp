// Seeded programs of small kernels that have no race and no undefined result, so that the emulator
// and a GPU must agree on every bit.
#pragma once

#include <cstdint>
#include <string>

#include "emulator/emulated.hpp"

namespace course::test {

// The source of a program that prints a line for each kernel, with a hash of all its results. It
// includes generated/frame.cuh.
std::string random_program(uint64_t seed, unsigned kernels);

ProgramRun run_random_program(uint64_t seed, unsigned kernels, Compiler compiler);

}  // namespace course::test
