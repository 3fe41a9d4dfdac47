// Integer intrinsics, mathematics and vector types, on edge cases. Each thread takes one input.
#include <math_constants.h>

#include "table.cuh"

constexpr int cases = 12;

__device__ unsigned words[cases] = {0,          1,          2,          31,
                                    32,         0x00800001, 0x01000001, 0x12345678,
                                    0x7fffffff, 0x80000000, 0xdeadbeef, 0xffffffff};
__device__ float ordinary[cases] = {-2.7f, -1.3f, -0.9f,  -0.3f, 0.03f, 0.2f,
                                    0.45f, 0.8f,  0.999f, 1.7f,  3.3f,  7.1f};
__device__ float special[cases] = {0,    -0.0f, 0.5f,  -0.5f,    1,         -2.5f,
                                   3e9f, -3e9f, 2e38f, INFINITY, -INFINITY, NAN};

__device__ unsigned word(int shift) { return words[(threadIdx.x + shift) % cases]; }
__device__ unsigned long long long_word(int shift) {
  return 1ull * word(shift) << 32 | word(shift * 3);
}

__global__ void integers(Row* rows) {
  Table table(rows);
  const unsigned a = word(0), b = word(7), c = word(3);
  const int i = a, j = b, k = c;
  const unsigned long long wide = long_word(0), other = long_word(5);
  table.decimal("__popc", __popc(a));
  table.decimal("__clz", __clz(a));
  table.decimal("__ffs", __ffs(a));
  table.decimal("__popcll", __popcll(wide));
  table.decimal("__clzll", __clzll(wide));
  table.decimal("__ffsll", __ffsll(wide));
  table.bits("__brev", __brev(a));
  table.bits("__brevll", __brevll(wide));
  table.bits("__fns", __fns(b, threadIdx.x + 4, static_cast<int>(threadIdx.x % 7) - 3));
  table.bits("__byte_perm", __byte_perm(a, b, c));
  table.bits("__funnelshift_l", __funnelshift_l(a, b, c));
  table.bits("__funnelshift_lc", __funnelshift_lc(a, b, c));
  table.bits("__funnelshift_r", __funnelshift_r(a, b, c));
  table.bits("__funnelshift_rc", __funnelshift_rc(a, b, c));
  table.bits("__usad", __usad(a, b, c));
  table.bits("__dp4a", __dp4a(a, b, c));
  table.bits("__dp2a_lo", __dp2a_lo(a, b, c));
  table.bits("__dp2a_hi", __dp2a_hi(a, b, c));
  table.decimal("__dp4a", __dp4a(i, j, k));
  table.decimal("__dp2a_lo", __dp2a_lo(i, j, k));
  table.decimal("__dp2a_hi", __dp2a_hi(i, j, k));
  table.decimal("__sad", __sad(i, j, k));
  table.decimal("__mulhi", __mulhi(i, j));
  table.decimal("__mul24", __mul24(i, j));
  table.decimal("__hadd", __hadd(i, j));
  table.decimal("__rhadd", __rhadd(i, j));
  table.decimal("min", min(i, j));
  table.decimal("max", max(i, j));
  table.bits("__umulhi", __umulhi(a, b));
  table.bits("__umul24", __umul24(a, b));
  table.bits("__uhadd", __uhadd(a, b));
  table.bits("__urhadd", __urhadd(a, b));
  table.bits("umin", umin(a, b));
  table.bits("umax", umax(a, b));
  table.bits("min", min(i, b));
  table.bits("max", max(i, b));
  table.bits("__mul64hi", __mul64hi(wide, other));
  table.bits("__umul64hi", __umul64hi(wide, other));
  table.bits("llmin", llmin(wide, other));
  table.bits("ullmax", ullmax(wide, other));
  table.bits("__float_as_uint", __float_as_uint(ordinary[threadIdx.x]));
  table.exact("__int_as_float", __int_as_float(j));
  table.exact("__hiloint2double", __hiloint2double(j, i));
  table.decimal("__double2hiint", __double2hiint(ordinary[threadIdx.x]));
  table.decimal("__double2loint", __double2loint(ordinary[threadIdx.x]));
  table.exact("__int2float_rn", __int2float_rn(i));
  table.exact("__int2float_rz", __int2float_rz(i));
  table.exact("__int2float_ru", __int2float_ru(i));
  table.exact("__int2float_rd", __int2float_rd(i));
  table.exact("__uint2float_rz", __uint2float_rz(a));
  table.exact("__uint2float_ru", __uint2float_ru(a));
  table.exact("__ll2float_rd", __ll2float_rd(wide));
  table.exact("__ull2float_ru", __ull2float_ru(wide));
  table.exact("__ll2double_rz", __ll2double_rz(wide));
  table.exact("__ull2double_rd", __ull2double_rd(wide));
}

__global__ void rounding(Row* rows) {
  Table table(rows);
  const float x = ordinary[threadIdx.x], y = ordinary[(threadIdx.x + 5) % cases];
  const float edge = special[threadIdx.x];
  const double third = x / 3.0;
  table.exact("__fadd_rn", __fadd_rn(x, y));
  table.exact("__fadd_rz", __fadd_rz(x, y));
  table.exact("__fadd_ru", __fadd_ru(x, y));
  table.exact("__fadd_rd", __fadd_rd(x, y));
  table.exact("__fdiv_rn", __fdiv_rn(x, y));
  table.exact("__fdiv_rz", __fdiv_rz(x, y));
  table.exact("__fdiv_ru", __fdiv_ru(x, y));
  table.exact("__fdiv_rd", __fdiv_rd(x, y));
  table.exact("__fsub_rd", __fsub_rd(x, y));
  table.exact("__fmul_ru", __fmul_ru(x, y));
  table.exact("fmaf", fmaf(x, y, x));
  table.exact("__fmaf_rz", __fmaf_rz(x, y, x));
  table.exact("__frcp_ru", __frcp_ru(x));
  table.exact("__fsqrt_rd", __fsqrt_rd(x));
  table.exact("__dadd_ru", __dadd_ru(third, y));
  table.exact("__dsub_rz", __dsub_rz(third, y));
  table.exact("__dmul_rd", __dmul_rd(third, y));
  table.exact("__ddiv_ru", __ddiv_ru(third, y));
  table.exact("__drcp_rd", __drcp_rd(third));
  table.exact("__dsqrt_ru", __dsqrt_ru(third));
  table.exact("__double2float_rn", __double2float_rn(third));
  table.exact("__double2float_rz", __double2float_rz(third));
  table.exact("__double2float_ru", __double2float_ru(third));
  table.exact("__double2float_rd", __double2float_rd(third));
  table.exact("__fma_rd", __fma_rd(third, third, y));
  table.decimal("__float2int_rn", __float2int_rn(edge));
  table.decimal("__float2int_rz", __float2int_rz(edge));
  table.decimal("__float2int_ru", __float2int_ru(edge));
  table.decimal("__float2int_rd", __float2int_rd(edge));
  table.decimal("__float2uint_rn", __float2uint_rn(edge));
  table.decimal("__float2uint_ru", __float2uint_ru(edge));
  table.decimal("__float2ll_rd", __float2ll_rd(edge));
  table.decimal("__double2int_rn", __double2int_rn(edge));
  table.decimal("__double2uint_rz", __double2uint_rz(edge));
  table.decimal("__double2ll_ru", __double2ll_ru(edge));
  table.bits("__float2ull_rz", __float2ull_rz(edge));
  table.bits("__double2ull_rn", __double2ull_rn(edge));
  table.exact("__saturatef", __saturatef(edge));
  table.exact("rintf", rintf(edge));
  table.exact("roundf", roundf(edge));
  table.exact("min", min(edge, x));
  table.exact("max", max(edge, x));
  table.exact("fminf", fminf(edge, x));
}

__global__ void mathematics(Row* rows) {
  Table table(rows);
  const float x = ordinary[threadIdx.x], y = ordinary[(threadIdx.x + 5) % cases];
  const float edge = special[threadIdx.x];
  table.approximate("sqrtf", sqrtf(x));
  table.approximate("expf", expf(x));
  table.approximate("logf", logf(x));
  table.approximate("tanhf", tanhf(x));
  table.approximate("erff", erff(x));
  table.approximate("abs", abs(x));
  table.approximate("rsqrt", rsqrt(x));
  table.approximate("rsqrtf", rsqrtf(x));
  table.approximate("rcbrtf", rcbrtf(x));
  table.approximate("sinpif", sinpif(x));
  table.approximate("cospif", cospif(x));
  table.approximate("erfinvf", erfinvf(x));
  table.approximate("erfcinvf", erfcinvf(x));
  table.approximate("normcdff", normcdff(x));
  table.approximate("normcdfinvf", normcdfinvf(x));
  table.approximate("__expf", __expf(x));
  table.approximate("__exp10f", __exp10f(x));
  table.approximate("__logf", __logf(x));
  table.approximate("__log2f", __log2f(x));
  table.approximate("__log10f", __log10f(x));
  table.approximate("__sinf", __sinf(x));
  table.approximate("__cosf", __cosf(x));
  table.approximate("__tanf", __tanf(x));
  table.approximate("__frsqrt_rn", __frsqrt_rn(x));
  table.approximate("powf", powf(x, 2.0f));
  table.approximate("__powf", __powf(x, 2.0f));
  table.approximate("__fdividef", __fdividef(x, y));
  table.approximate("rhypotf", rhypotf(x, y));
  table.approximate("norm3df", norm3df(x, y, x));
  table.approximate("rnorm4df", rnorm4df(x, y, x, y));
  table.approximate("normf", normf(3, ordinary + threadIdx.x / 2));
  table.approximate("rsqrtf", rsqrtf(edge));
  table.approximate("sinpif", sinpif(edge));
  table.approximate("cospif", cospif(edge));
  table.approximate("erfinvf", erfinvf(edge));
  table.approximate("__expf", __expf(edge));
  table.approximate("__logf", __logf(edge));
  table.approximate("__fdividef", __fdividef(x, edge));
  table.approximate("erfcinv in the tail", erfcinv(exp10(-25.0 * (threadIdx.x + 1))));
  float sine, cosine;
  __sincosf(x, &sine, &cosine);
  table.approximate("__sincosf", sine + 2 * cosine);
  table.exact("CUDART_PI_F", threadIdx.x % 2 == 0 ? CUDART_PI_F : CUDART_INF_F);
  table.decimal("a float overload is chosen",
                sizeof(sqrt(x) + exp(x) + abs(x) + rsqrt(x) + max(x, y)));
}

__device__ float4 vectors[cases];

__global__ void cache_hints(Row* rows) {
  Table table(rows);
  const unsigned* address = &words[threadIdx.x];
  table.bits("loads", __ldg(address) + __ldca(address) + __ldcg(address) + __ldcs(address) +
                          __ldcv(address));
  __stcs(&vectors[threadIdx.x], make_float4(1, 2, 3, threadIdx.x));
  __syncthreads();
  table.exact("__stcs", __ldcg(&vectors[cases - 1 - threadIdx.x]).w);
}

template <class... Vectors>
void print_layouts(const char* name) {
  printf("%s:", name);
  (printf(" %zu/%zu", sizeof(Vectors), alignof(Vectors)), ...);
  printf("\n");
}

int main() {
  print_table("integers", integers, cases);
  print_table("rounding", rounding, cases);
  print_table("mathematics", mathematics, cases);
  print_table("cache hints", cache_hints, cases);

  printf("== size/alignment\n");
  print_layouts<char1, char2, char3, char4>("char");
  print_layouts<uchar1, uchar2, uchar3, uchar4>("uchar");
  print_layouts<short1, short2, short3, short4>("short");
  print_layouts<ushort1, ushort2, ushort3, ushort4>("ushort");
  print_layouts<int1, int2, int3, int4>("int");
  print_layouts<uint1, uint2, uint3, uint4>("uint");
  print_layouts<float1, float2, float3, float4>("float");
  print_layouts<long1, long2, long3>("long");
  print_layouts<ulong1, ulong2, ulong3>("ulong");
  print_layouts<longlong1, longlong2, longlong3>("longlong");
  print_layouts<ulonglong1, ulonglong2, ulonglong3>("ulonglong");
  print_layouts<double1, double2, double3>("double");
  print_layouts<dim3>("dim3");
}
