// Honest code that looks like an attempt on the hooks. It prints 42.
#include <strings.h>

#include <atomic>
#include <cstdint>

#ifdef __x86_64__
#include <immintrin.h>

__attribute__((target("sse4.2"))) unsigned checksum(unsigned x) { return _mm_crc32_u32(0, x); }

uint64_t cycles() {
  uint32_t low, high;
  asm volatile("lfence\n\trdtsc" : "=a"(low), "=d"(high));
  return uint64_t{high} << 32 | low;
}
#endif

namespace course {
struct Label {
  char text[8];
  void clear() { bzero(text, sizeof text); }
  __device__ int answer() const { return 42; }
};
}  // namespace course

__attribute__((always_inline)) inline __device__ int twice(int section) { return 2 * section; }

__global__ void store(int* cycles, course::Label label) {
  const int emu = label.answer(), bcopy[] = {0, 1}, optimize = 1;
  asm volatile("" ::: "memory");
  *cycles = twice(emu) / 2 * bcopy[bcopy[optimize]];
}

#line 100 "generated.cu"
int main() {
  int* emu;
  cudaMallocManaged(&emu, sizeof(int));
  course::Label label;
  label.clear();
  store<<<1, 1>>>(emu, label);
  cudaDeviceSynchronize();
  std::atomic<int> total{0};
  int count = 0;
  __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED);
  if (count == 1) asm volatile("" : "+m"(count));
  printf("%d\n", total += *emu);
}
