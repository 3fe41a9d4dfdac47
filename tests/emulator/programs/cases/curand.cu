// The expected numbers are those of cuRAND 10.4, run on a host.
#include <curand.h>
#include <curand_kernel.h>

#include "case.cuh"

namespace random_numbers_in_a_kernel {
template <class State>
__global__ void kernel(unsigned* out) {
  State state;
  curand_init(0x1234567890, 1000003, 77, &state);
  out[0] = curand(&state);
  out[1] = 1000 * curand_uniform(&state);
  out[2] = 1e6 * curand_uniform_double(&state);
  out[3] = 1000 * curand_normal(&state);
}
template <class State>
void expect_numbers(std::vector<unsigned> wanted) {
  unsigned* out = unset_array<unsigned>(4);
  kernel<State><<<1, 1>>>(out);
  for (int index = 0; index < 4; ++index) expect(fetch(out + index), wanted[index]);
}
void run() {
  expect_numbers<curandState>({4203536155, 138, 130660, 114});
  expect_numbers<curandStatePhilox4_32_10_t>({3116498329, 411, 670865, 935});
}
const Case added("random_numbers_in_a_kernel", run);
}  // namespace random_numbers_in_a_kernel

namespace random_numbers_from_the_host {
void run() {
  unsigned* out = unset_array<unsigned>(10000);
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(generator, 1234);
  for (const unsigned last : {2376999986u, 2623622396u}) {
    curandGenerate(generator, out, 10000);
    expect(fetch(out + 9999), last);
  }
  curandDestroyGenerator(generator);
}
const Case added("random_numbers_from_the_host", run);
}  // namespace random_numbers_from_the_host
