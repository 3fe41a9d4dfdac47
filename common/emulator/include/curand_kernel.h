// cuRAND in kernels: XORWOW, which is the default, and Philox. Both give the library's own numbers.
#pragma once

#include "cuda_runtime.h"
#include "emu/xorwow.h"

#define CURAND_KERNEL_H_

namespace emu {

// The transform of Box and Muller makes two normal numbers at a time.
struct SpareNormals {
  int has_float, has_double;
  float spare_float;
  double spare_double;
};

}  // namespace emu

struct curandStateXORWOW {
  emu::Xorwow words;
  emu::SpareNormals normals;
};

struct curandStatePhilox4_32_10 {
  unsigned long long key, sequence, position;
  unsigned outputs[4];
  emu::SpareNormals normals;
};

using curandStateXORWOW_t = curandStateXORWOW;
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

namespace emu {

// The four numbers around the state's position.
inline void run_philox(curandStatePhilox4_32_10& state) {
  const uint64_t count = state.position / 4, sequence = state.sequence;
  unsigned a = count, b = count >> 32, c = sequence, d = sequence >> 32;
  unsigned low_key = state.key, high_key = state.key >> 32;
  for (int round = 0; round < 10; ++round, low_key += 0x9e3779b9, high_key += 0xbb67ae85) {
    const uint64_t first = uint64_t{0xd2511f53} * a, second = uint64_t{0xcd9e8d57} * c;
    a = second >> 32 ^ b ^ low_key;
    b = second;
    c = first >> 32 ^ d ^ high_key;
    d = first;
  }
  state.outputs[0] = a, state.outputs[1] = b, state.outputs[2] = c, state.outputs[3] = d;
}

template <class State>
concept RandomState = OneOf<State, curandStateXORWOW, curandStatePhilox4_32_10>;

}  // namespace emu

inline namespace emu_device {

inline void curand_init(unsigned long long seed, unsigned long long sequence,
                        unsigned long long offset, curandStateXORWOW* state) {
  *state = {emu::seeded_xorwow(seed, sequence, offset), {}};
}

inline void curand_init(unsigned long long seed, unsigned long long sequence,
                        unsigned long long offset, curandStatePhilox4_32_10* state) {
  *state = {seed, sequence, offset, {}, {}};
  emu::run_philox(*state);
}

inline unsigned curand(curandStateXORWOW* state) { return state->words.next(); }

inline unsigned curand(curandStatePhilox4_32_10* state) {
  const unsigned output = state->outputs[state->position % 4];
  if (++state->position % 4 == 0) emu::run_philox(*state);
  return output;
}

// Above 0, and up to 1.
template <emu::RandomState State>
float curand_uniform(State* state) {
  return curand(state) * 0x1p-32f + 0x1p-33f;
}

}  // namespace emu_device

namespace emu {

template <class State>
double uniform_of_53_bits(State* state) {
  const uint64_t low = curand(state);
  return (low ^ uint64_t{curand(state)} << 21) * 0x1p-53 + 0x1p-54;
}

}  // namespace emu

inline namespace emu_device {

inline double curand_uniform_double(curandStateXORWOW* state) {
  return emu::uniform_of_53_bits(state);
}
inline double curand_uniform_double(curandStatePhilox4_32_10* state) {
  return (curand(state) + 1.0) * 0x1p-32;
}

template <emu::RandomState State>
float2 curand_normal2(State* state) {
  const float radius = sqrtf(-2 * logf(curand_uniform(state)));
  const float turns = curand_uniform(state);
  return {radius * sinpif(2 * turns), radius * cospif(2 * turns)};
}

template <emu::RandomState State>
double2 curand_normal2_double(State* state) {
  const double radius = sqrt(-2 * log(emu::uniform_of_53_bits(state)));
  const double turns = emu::uniform_of_53_bits(state);
  return {radius * sinpi(2 * turns), radius * cospi(2 * turns)};
}

template <emu::RandomState State>
float curand_normal(State* state) {
  if ((state->normals.has_float ^= 1) == 0) return state->normals.spare_float;
  const float2 pair = curand_normal2(state);
  state->normals.spare_float = pair.y;
  return pair.x;
}

template <emu::RandomState State>
double curand_normal_double(State* state) {
  if ((state->normals.has_double ^= 1) == 0) return state->normals.spare_double;
  const double2 pair = curand_normal2_double(state);
  state->normals.spare_double = pair.y;
  return pair.x;
}

template <emu::RandomState State>
float curand_log_normal(State* state, float mean, float deviation) {
  return expf(mean + deviation * curand_normal(state));
}

inline uint4 curand4(curandStatePhilox4_32_10* state) {
  return {curand(state), curand(state), curand(state), curand(state)};
}
inline float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  return {curand_uniform(state), curand_uniform(state), curand_uniform(state),
          curand_uniform(state)};
}
inline float4 curand_normal4(curandStatePhilox4_32_10* state) {
  const float2 first = curand_normal2(state), second = curand_normal2(state);
  return {first.x, first.y, second.x, second.y};
}

}  // namespace emu_device
