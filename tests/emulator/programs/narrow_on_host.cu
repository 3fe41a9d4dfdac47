// Prints a hash of many results of each function. NVIDIA's headers have them for the host too, so
// this needs no GPU.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <cstdio>
#include <cstring>

template <class To, class From>
To from_bits(From bits) {
  To value;
  memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

template <class Result>
void print_hash(const char* name, Result result) {
  uint64_t hash = 0;
  for (uint32_t index = 0; index < 1 << 16; ++index) {
    // Every narrow number, and beside it others that are near or far.
    const uint32_t scrambled = index * 2654435761u;
    const uint16_t other = index % 2 == 0 ? scrambled >> 16 : index ^ (scrambled >> 21);
    const auto value = result(static_cast<uint16_t>(index), other, scrambled);
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    hash = (hash ^ bits) * 1099511628211u;
  }
  printf("%s: %llx\n", name, static_cast<unsigned long long>(hash));
}

#define HASH(expression)                                                        \
  print_hash(#expression, [](uint16_t first, uint16_t second, uint32_t word) {  \
    [[maybe_unused]] const T a = from_bits<T>(first), b = from_bits<T>(second); \
    [[maybe_unused]] const float x = from_bits<float>(word);                    \
    [[maybe_unused]] const int n = static_cast<int>(word) >> word % 24;         \
    return expression;                                                          \
  })

template <class T>
void print_arithmetic() {
  HASH(a + b);
  HASH(a - b);
  HASH(a * b);
  HASH(a / b);
  HASH(__hadd_sat(a, b));
  HASH(__hmin(a, b));
  HASH(__hmax_nan(a, b));
  HASH(__habs(a));
  HASH(a < b);
  HASH(a != b);
  HASH(__hgeu(a, b));
  HASH(__hisinf(a));
}

int main() {
  print_arithmetic<half>();
  print_arithmetic<nv_bfloat16>();
  using T = half;
  HASH(__half2float(a));
  HASH(__float2half(x));
  HASH(__float2half_rz(x));
  HASH(__float2half_ru(x));
  HASH(__float2half_rd(x));
  HASH(__double2half(n / 3e3));
  HASH(__int2half_rn(n));
  HASH(__half2int_rz(a));
  HASH(__half2ushort_rz(a));
  HASH(__half2ll_rz(a));
  HASH(__float2bfloat16(x));
  HASH(__float2bfloat16_rz(x));
  HASH(__float2bfloat16_ru(x));
  HASH(__int2bfloat16_rn(n));
}
