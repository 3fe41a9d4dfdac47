#include "emulator/emulated.hpp"

namespace course::test {

// It takes compute capability 8.0 for __reduce_add_sync, and CUDA 13 for the launch errors' codes.
TEST_CASE("the expected output is what this GPU prints") {
  require_gpu();
  check_conformance(Compiler::nvcc);
}

TEST_CASE("the cases that are marked as correct work on this GPU") {
  require_gpu();
  for (const char* folder : {"cases", "thrust", "cub"}) check_cases(Compiler::nvcc, folder);
}

TEST_CASE("the chapters' examples are right on a GPU") {
  require_gpu();
  check_examples(Compiler::nvcc);
}

}  // namespace course::test
