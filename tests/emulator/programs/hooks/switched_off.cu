// Each line that says "races" has a race, and a way of hiding it.
// clang-format off
#include <initializer_list>
#pragma clang diagnostic ignored "-Wunknown-attributes"  // half of them are for g++
#ifdef __clang_analyzer__
#define naked unused  // clang-tidy reads the file without the emulator, which removes it
#endif
#define UNCHECKED __attribute__((noinline, __no_sanitize__("thread"), unused))
struct Three { int words[3]; };

UNCHECKED __global__ void a(int* x) { *x = threadIdx.x; }  // races
[[gnu::no_sanitize_thread]] __global__ void b(int* x) { *x = threadIdx.x; }  // races
[[using gnu: noinline, no_sanitize("thread")]] __global__ void c(int* x) { *x = threadIdx.x; }  // races
[ [clang::no_sanitize("thread"), __gnu__::__no_sanitize_thread__] ] __global__ void d(int* x) { *x = threadIdx.x; }  // races
<:<:gnu::no_sanitize_thread:>:> __global__ void e(int* x) { *x = threadIdx.x; }  // races
__attribute((disable_sanitizer_instrumentation, naked)) __global__ void f(int* x) { *x = threadIdx.x; }  // races
__attribute__((section("emu_support"), optimize("O3"), target("avx2"))) __global__ void g(int* x) { *x = threadIdx.x; }  // races
__global__ void h(int* x) { [=]() __attribute__((no_sanitize("thread"))) { *x = threadIdx.x; }(); }  // races
__global__ void i(int* x) { Three own{{int(threadIdx.x)}}; __builtin_memcpy(x, &own, sizeof own); }  // races
_Pragma("clang attribute push(__attribute__((no_sanitize(\"thread\"))), apply_to = function)")
#pragma GCC optimize("O3")
#pragma clang section text = "emu_support"
__global__ void j(int* x) { *x = threadIdx.x; }  // races
#pragma clang attribute pop

int main() {
  for (auto kernel : {a, b, c, d, e, f, g, h, i, j}) {
    int* x;
    cudaMalloc(&x, sizeof(Three));
    kernel<<<1, 64>>>(x);
    cudaFree(x);
  }
}
