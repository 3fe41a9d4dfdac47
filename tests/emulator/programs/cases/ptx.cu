// Inline PTX, against the same in C++.
#include <cuda_fp16.h>

#include <cstdint>

#include "case.cuh"

// A thread that finds two values to differ notes the line.
#define SAME(left, right) \
  if (!((left) == (right))) atomicMax(failed, __LINE__)

#define WORD(text, ...)                     \
  [&] {                                     \
    unsigned result;                        \
    asm(text : "=r"(result) : __VA_ARGS__); \
    return result;                          \
  }()
#define REAL(text, ...)                     \
  [&] {                                     \
    float result;                           \
    asm(text : "=f"(result) : __VA_ARGS__); \
    return result;                          \
  }()

static void expect_no_failure(void (*kernel)(int*), int threads = 64) {
  int* failed = device_array(1);
  kernel<<<2, threads>>>(failed);
  expect(fetch(failed), 0);
}

namespace ptx_registers {
__global__ void kernel(int* failed) {
  const unsigned lane = threadIdx.x % 32;
  SAME(WORD("mov.u32 %0, %%laneid;"), lane);
  SAME(WORD("mov.u32 %0, %laneid;"), lane);
  SAME(WORD("mov.u32 %0, %%tid.x;"), threadIdx.x);
  SAME(WORD("mov.u32 %0, %%nctaid.x;"), 2);
  SAME(WORD("mov.u32 %0, %%lanemask_lt;"), (1u << lane) - 1);
  SAME(WORD("mov.u32 %0, %%lanemask_le;") ^ WORD("mov.u32 %0, %%lanemask_gt;"), ~0u);
  SAME(WORD("mov.u32 %0, %%smid;") < WORD("mov.u32 %0, %%nsmid;"), true);
}
void run() { expect_no_failure(kernel); }
const Case added("ptx_registers", run);
}  // namespace ptx_registers

namespace ptx_bits {
__global__ void kernel(int* failed) {
  const unsigned x = threadIdx.x * 2654435761u, y = ~x * 40503u, n = threadIdx.x % 40;
  const int s = x;
  SAME(WORD("bfe.u32 %0, %1, %2, 5;", "r"(x), "r"(n)), n < 32 ? x >> n & 31 : 0);
  SAME(WORD("bfe.s32 %0, %1, 8, 8;", "r"(x)), unsigned(int8_t(x >> 8)));
  SAME(WORD("bfi.b32 %0, %1, %2, 28, 8;", "r"(x), "r"(y)), (y & 0x0fffffff) | x << 28);
  SAME(WORD("shl.b32 %0, %1, %2;", "r"(x), "r"(n)), n < 32 ? x << n : 0);
  SAME(WORD("shr.s32 %0, %1, %2;", "r"(x), "r"(n)), unsigned(s >> min(n, 31u)));
  SAME(WORD("lop3.b32 %0, %1, %2, %3, %4;", "r"(x), "r"(y), "r"(n), "n"((0xf0 & 0xcc) ^ 0xaa)),
       (x & y) ^ n);
  SAME(WORD("prmt.b32 %0, %1, %2, 0x4b10;", "r"(x), "r"(y)),
       (x & 0xffff) | (s < 0 ? 0xff0000 : 0) | y << 24);
  SAME(WORD("bfind.u32 %0, %1;", "r"(x >> n % 32)), unsigned(31 - __clz(x >> n % 32)));
  SAME(WORD("clz.b32 %0, %1;", "r"(n)), unsigned(__clz(n)));
  SAME(WORD("brev.b32 %0, %1;", "r"(x)), __brev(x));
  SAME(WORD("shf.l.wrap.b32 %0, %1, %2, %3;", "r"(x), "r"(y), "r"(n)), __funnelshift_l(x, y, n));
  SAME(WORD("mul.hi.s32 %0, %1, %2;", "r"(x), "r"(y)), unsigned(__mulhi(x, y)));
  SAME(WORD("mad.lo.s32 %0, %1, %2, -7;", "r"(x), "r"(y)), x * y - 7);
  SAME(WORD("min.s32 %0, %1, %2;", "r"(x), "r"(y)), unsigned(min(s, int(y))));
  SAME(WORD("cvt.sat.u8.s32 %0, %1;", "r"(s >> 22)), unsigned(max(0, min(s >> 22, 255))));
  SAME(__vaddus4(0x80ff0110, 0x90010220), 0xffff0330);
  SAME(__vsadu4(0x01020304, 0x04030201), 8);
  SAME(__vcmplts2(0x80000001, 0x00010000), 0xffff0000);
  long long wide;
  asm("mul.wide.s32 %0, %1, %2;" : "=l"(wide) : "r"(x), "r"(y));
  SAME(wide, 1ll * s * int(y));
  unsigned low, high;
  asm("mov.b64 {%0, %1}, %2;" : "=r"(high), "=r"(low) : "l"(wide));
  asm("mov.b64 %0, {%1, %2};" : "=l"(wide) : "r"(low), "r"(high));
  SAME(unsigned(wide), low);
}
void run() { expect_no_failure(kernel); }
const Case added("ptx_bits", run);
}  // namespace ptx_bits

namespace ptx_floats {
__global__ void kernel(int* failed) {
  const float x = (threadIdx.x - 20.0f) / 3, y = 1 + threadIdx.x / 7.0f;
  SAME(REAL("fma.rn.f32 %0, %1, %2, 0f3F800000;", "f"(x), "f"(y)), __fmaf_rn(x, y, 1));
  SAME(REAL("add.rz.f32 %0, %1, %2;", "f"(x), "f"(y)), __fadd_rz(x, y));
  SAME(REAL("mul.f32 %0, %1, -0.5;", "f"(x)), x / -2);
  SAME(REAL("add.sat.f32 %0, %1, %2;", "f"(x), "f"(y)), __saturatef(x + y));
  SAME(REAL("mul.ftz.f32 %0, %1, %2;", "f"(1e-39f), "f"(y)), 0);
  SAME(fabsf(REAL("ex2.approx.ftz.f32 %0, %1;", "f"(x)) / exp2f(x) - 1) < 1e-5f, true);
  SAME(REAL("cvt.rmi.f32.f32 %0, %1;", "f"(x)), floorf(x));
  SAME(REAL("cvt.rn.f32.s32 %0, %1;", "r"(-3)), -3);
  SAME(WORD("cvt.rzi.u32.f32 %0, %1;", "f"(x)), __float2uint_rz(x));
  SAME(WORD("cvt.rna.tf32.f32 %0, %1;", "f"(1 + 0x1p-11f)), 0x3f802000);
  const unsigned pair = WORD("cvt.rn.f16x2.f32 %0, %1, %2;", "f"(x), "f"(y));
  SAME(pair, unsigned(__half_as_ushort(__float2half(x))) << 16 | __half_as_ushort(__float2half(y)));
  SAME(WORD("add.f16x2 %0, %1, %1;", "r"(pair)) >> 16, __half_as_ushort(__float2half(2 * x)));
}
void run() { expect_no_failure(kernel); }
const Case added("ptx_floats", run);
}  // namespace ptx_floats

namespace ptx_control {
__device__ unsigned triangle(unsigned bits) {
  unsigned sum = 0;
  asm volatile(R"({
      .reg .pred done;  // a comment
      .reg .u32 t<2>;
      mov.u32 t0, %1;
    LOOP:
      setp.eq.u32 done, t0, 0;
      @done bra END;
      add.u32 %0, %0, t0;
      sub.u32 t0, t0, 1;
      bra LOOP;
    END:
    })"
               : "+r"(sum)
               : "r"(bits));
  return sum;
}
__global__ void kernel(int* failed) {
  const unsigned lane = threadIdx.x % 32;
  SAME(triangle(lane), lane * (lane + 1) / 2);
  SAME(WORD("{ .reg .pred p; .reg .b32 r; shfl.sync.up.b32 r|p, %1, 3, 0x1800, -1; selp.b32 %0, r, "
            "99, p; }",
            "r"(lane)),
       lane % 8 < 3 ? 99 : lane - 3);
  SAME(WORD("shfl.sync.bfly.b32 %0, %1, 5, 31, 0xffffffff;", "r"(lane)), lane ^ 5);
  SAME(WORD("{ .reg .pred p; setp.lt.u32 p, %1, 4; vote.sync.ballot.b32 %0, !p, -1; }", "r"(lane)),
       ~15u);
  SAME(WORD("redux.sync.add.u32 %0, %1, -1;", "r"(lane)), 496);
  if (lane == 3)
    asm volatile("exit;");
  else
    SAME(lane == 3, false);
  SAME(lane == 3, false);
}
void run() { expect_no_failure(kernel); }
const Case added("ptx_control", run);
}  // namespace ptx_control

namespace ptx_memory {
__global__ void kernel(const float* values, float* total, int* failed) {
  __shared__ __align__(16) float tile[128];
  const unsigned base = __cvta_generic_to_shared(tile);
  float4 own;
  asm volatile("ld.global.nc.L1::no_allocate.L2::128B.v4.f32 {%0, %1, %2, %3}, [%4];"
               : "=f"(own.x), "=f"(own.y), "=f"(own.z), "=f"(own.w)
               : "l"(values + 4 * threadIdx.x));
  asm volatile("st.shared.v4.f32 [%0], {%1, %2, %3, %4};" ::"r"(base + 16 * threadIdx.x),
               "f"(own.x), "f"(own.y + threadIdx.x), "f"(own.z), "f"(own.w)
               : "memory");
  asm volatile("bar.sync 0;" ::: "memory");
  unsigned address;
  asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }"
      : "=r"(address)
      : "l"(tile + 4 * (31 - threadIdx.x)));
  float other;
  asm volatile("ld.shared.f32 %0, [%1+4];" : "=f"(other) : "r"(address) : "memory");
  SAME(other, 33.0f - threadIdx.x);
  asm volatile("red.global.add.f32 [%0], %1;" ::"l"(total), "f"(own.x) : "memory");
}
void run() {
  int* failed = device_array(1);
  float* total = device_array<float>(1);
  kernel<<<1, 32>>>(device_array<float>(128, 2), total, failed);
  expect(fetch(failed), 0);
  expect(fetch(total), 64);
}
const Case added("ptx_memory", run);
}  // namespace ptx_memory

namespace ptx_release_and_acquire {
__global__ void kernel(int* data, int* flag, int* out) {
  int seen = 0;
  if (blockIdx.x == 1) {
    *data = 7;
    asm volatile("atom.release.gpu.global.cas.b32 %0, [%1], 0, 1;"
                 : "=r"(seen)
                 : "l"(flag)
                 : "memory");
    return;
  }
  while (seen == 0)
    asm volatile("ld.acquire.gpu.s32 %0, [%1];" : "=r"(seen) : "l"(flag) : "memory");
  *out = *data;
}
void run() {
  int* out = unset_array(1);
  kernel<<<2, 1>>>(device_array(1), device_array(1), out);
  expect(fetch(out), 7);
}
const Case added("ptx_release_and_acquire", run);
}  // namespace ptx_release_and_acquire

namespace ptx_acquire_in_the_block_only {
__global__ void kernel(int* data, int* flag, int* out) {
  int seen = 0;
  if (blockIdx.x == 1) {
    *data = 7;  // fault: global-race
    asm volatile("st.release.gpu.s32 [%0], 1;" ::"l"(flag) : "memory");
    return;
  }
  while (seen == 0)
    asm volatile("ld.relaxed.gpu.s32 %0, [%1];" : "=r"(seen) : "l"(flag) : "memory");
  asm volatile("membar.cta;" ::: "memory");
  *out = *data;  // fault: global-race
}
void run() { kernel<<<2, 1>>>(device_array(1), device_array(1), unset_array(1)); }
const Case added("ptx_acquire_in_the_block_only", run);
}  // namespace ptx_acquire_in_the_block_only

namespace ptx_named_barriers {
__global__ void kernel(int* failed) {
  __shared__ int box[32];
  for (int round = 0; round < 3; ++round) {
    if (threadIdx.x < 32) {
      if (round > 0) asm volatile("bar.sync 2, 64;" ::: "memory");
      box[threadIdx.x] = round;
      asm volatile("bar.arrive 1, 64;" ::: "memory");
    } else if (threadIdx.x < 64) {
      asm volatile("bar.sync 1, 64;" ::: "memory");
      SAME(box[63 - threadIdx.x], round);
      if (round < 2) asm volatile("bar.arrive 2, 64;" ::: "memory");
    }
  }
}
void run() { expect_no_failure(kernel, 96); }
const Case added("ptx_named_barriers", run);
}  // namespace ptx_named_barriers

namespace ptx_shared_overrun {
__global__ void kernel() {
  __shared__ int tile[32];
  const unsigned address = __cvta_generic_to_shared(tile + threadIdx.x);
  asm volatile("st.shared.u32 [%0+4], 1;" ::"r"(address));  // fault: out-of-bounds
}
void run() { kernel<<<1, 32>>>(); }
const Case added("ptx_shared_overrun", run);
}  // namespace ptx_shared_overrun
