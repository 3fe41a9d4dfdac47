// cuRAND's default generator, called from the host. It deals its numbers from 4,096 sequences in
// turn.
#pragma once

#include "curand_kernel.h"

#define CURAND_H_

enum curandStatus_t {
  CURAND_STATUS_SUCCESS,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
  CURAND_STATUS_LAUNCH_FAILURE = 201
};
enum curandRngType_t { CURAND_RNG_PSEUDO_DEFAULT = 100, CURAND_RNG_PSEUDO_XORWOW };

struct curandGenerator_st {
  static constexpr size_t sequence_count = 4096;

  curandState sequences[sequence_count];
  size_t turn;
  cudaStream_t stream;
};
using curandGenerator_t = curandGenerator_st*;

namespace emu {

// `draw` gives one number, or a pair.
template <class T, class Draw>
curandStatus_t generate(curandGenerator_t generator, T* out, size_t count, Draw draw) {
  using Drawn = decltype(draw(generator->sequences));
  if (count * sizeof(T) % sizeof(Drawn) != 0) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  Drawn* const drawn = static_cast<Drawn*>(malloc(count * sizeof(T)));
  for (size_t index = 0; index < count * sizeof(T) / sizeof(Drawn); ++index) {
    drawn[index] = draw(&generator->sequences[generator->turn++ % generator->sequence_count]);
  }
  const cudaError_t error =
      cudaMemcpyAsync(out, drawn, count * sizeof(T), cudaMemcpyHostToDevice, generator->stream);
  free(drawn);
  return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

}  // namespace emu

inline namespace emu_device {

inline curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                         unsigned long long seed) {
  for (size_t index = 0; index < generator->sequence_count; ++index)
    curand_init(seed, index, 0, &generator->sequences[index]);
  generator->turn = 0;
  return CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t) {
  return curandSetPseudoRandomGeneratorSeed(*generator = new curandGenerator_st{}, 0);
}
inline curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  generator->stream = stream;
  return CURAND_STATUS_SUCCESS;
}
inline curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  delete generator;
  return CURAND_STATUS_SUCCESS;
}

inline curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* out, size_t count) {
  return emu::generate(generator, out, count, [](curandState* state) { return curand(state); });
}
inline curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* out, size_t count) {
  return emu::generate(generator, out, count, curand_uniform<curandState>);
}
inline curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* out,
                                                  size_t count) {
  return emu::generate(generator, out, count, emu::uniform_of_53_bits<curandState>);
}
inline curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* out, size_t count,
                                           float mean, float deviation) {
  return emu::generate(generator, out, count, [=](curandState* state) {
    const float2 pair = curand_normal2(state);
    return float2{mean + deviation * pair.x, mean + deviation * pair.y};
  });
}
inline curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* out,
                                                 size_t count, double mean, double deviation) {
  return emu::generate(generator, out, count, [=](curandState* state) {
    const double2 pair = curand_normal2_double(state);
    return double2{mean + deviation * pair.x, mean + deviation * pair.y};
  });
}

}  // namespace emu_device
