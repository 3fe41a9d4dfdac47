// Numbers of 16 bits, and matrix products. The factors are small integers, so every sum is exact.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "case.cuh"

namespace wmma = nvcuda::wmma;

__host__ __device__ static int left(int row, int term) { return (row * 5 + term * 3) % 7 - 3; }
__host__ __device__ static int right(int term, int column) {
  return (term * 2 + column * column) % 5 - 1;
}

template <class Sum>
static void expect_product(const Sum* result, int m, int n, int k, int addend) {
  std::vector<Sum> sums(m * n);
  cudaMemcpy(sums.data(), result, sums.size() * sizeof(Sum), cudaMemcpyDeviceToHost);
  for (int cell = 0; cell < m * n; ++cell) {
    int wanted = addend;
    for (int term = 0; term < k; ++term) wanted += left(cell / n, term) * right(term, cell % n);
    expect(static_cast<float>(sums[cell]), wanted);
  }
}

namespace narrow_rounding {
__global__ void kernel(unsigned short* bits) {
  const half results[] = {__float2half(65519.0f),
                          __float2half(65520.0f),
                          __float2half_rz(1e9f),
                          __float2half_ru(1e-12f),
                          __float2half_rd(-1e-12f),
                          __float2half(0x1p-25f),
                          __int2half_rn(2049),
                          __int2half_rn(2051),
                          __hadd(half(2048), half(1)),
                          __hfma(half(1 + 0x1p-10), half(1 + 0x1p-10), half(-1)),
                          __hmax(half(NAN), half(2)),
                          __hsub(half(INFINITY), half(INFINITY)),
                          __hadd_sat(half(0.75), half(0.5)),
                          __high2half(__hmul2(__floats2half2_rn(1, 3), __float2half2_rn(0.5f)))};
  for (const half result : results) *bits++ = __half_as_ushort(result);
  *bits++ = __bfloat16_as_ushort(__float2bfloat16(1 + 0x1p-8f));
  // The product is a tie, which the tiny addend breaks.
  *bits++ = __bfloat16_as_ushort(
      __hfma(nv_bfloat16(1.0625f), nv_bfloat16(1.0625f), nv_bfloat16(0x1p-100f)));
  *bits++ = __half2int_rd(half(-0.5f));
}
void run() {
  const std::vector<int> wanted = {0x7bff, 0x7c00, 0x7bff, 0x0001, 0x8001, 0x0000,
                                   0x6800, 0x6802, 0x6800, 0x1800, 0x4000, 0x7fff,
                                   0x3c00, 0x3e00, 0x3f80, 0x3f91, 0xffff};
  unsigned short* bits = unset_array<unsigned short>(wanted.size());
  kernel<<<1, 1>>>(bits);
  for (size_t index = 0; index < wanted.size(); ++index) expect(fetch(bits + index), wanted[index]);
}
const Case added("narrow_rounding", run);
}  // namespace narrow_rounding

namespace narrow_sums {
__global__ void kernel(half* total, nv_bfloat162* pair) {
  half sum = threadIdx.x;
  for (int distance = 16; distance > 0; distance /= 2)
    sum += __shfl_down_sync(all_lanes, sum, distance);
  if (threadIdx.x == 0) atomicAdd(total, sum);
  atomicAdd(pair, __floats2bfloat162_rn(1, -2));
}
void run() {
  half* total = device_array<half>(1);
  nv_bfloat162* pair = device_array<nv_bfloat162>(1);
  kernel<<<2, 32>>>(total, pair);
  expect(__half2float(fetch(total)), 992);
  expect(__high2float(fetch(pair)), -128);
}
const Case added("narrow_sums", run);
}  // namespace narrow_sums

namespace wmma_shapes {
template <int M, int N, int K, class T, class Sum, class LayoutA, class LayoutB>
__global__ void kernel(Sum* result) {
  wmma::fragment<wmma::matrix_a, M, N, K, T, LayoutA> a;
  wmma::fragment<wmma::matrix_b, M, N, K, T, LayoutB> b;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> sums;
  using Stored = std::decay_t<decltype(a.x[0])>;
  constexpr int stride = 48;
  __shared__ __align__(32) Stored a_tile[32 * stride], b_tile[32 * stride];
  __shared__ __align__(32) Sum by_columns[32 * 32];
  for (int cell = threadIdx.x; cell < 32 * stride; cell += 32) {
    const int line = cell / stride, along = cell % stride;
    a_tile[cell] = std::is_same_v<LayoutA, wmma::row_major> ? left(line, along) : left(along, line);
    b_tile[cell] =
        std::is_same_v<LayoutB, wmma::row_major> ? right(line, along) : right(along, line);
  }
  __syncwarp();
  wmma::fill_fragment(sums, Sum(1));
  wmma::load_matrix_sync(a, a_tile, stride);
  wmma::load_matrix_sync(b, b_tile, stride);
  wmma::mma_sync(sums, a, b, sums);
  wmma::store_matrix_sync(by_columns, sums, 32, wmma::mem_col_major);
  __syncwarp();
  wmma::load_matrix_sync(sums, by_columns, 32, wmma::mem_col_major);
  for (int index = 0; index < sums.num_elements; ++index) sums.x[index] += Sum(2);
  wmma::store_matrix_sync(result, sums, N, wmma::mem_row_major);
}
template <int M, int N, int K, class T, class Sum, class LayoutA = wmma::row_major,
          class LayoutB = wmma::col_major>
void try_shape() {
  Sum* result = unset_array<Sum>(M * N);
  kernel<M, N, K, T, Sum, LayoutA, LayoutB><<<1, 32>>>(result);
  expect_product(result, M, N, K, 3);
  cudaFree(result);
}
void run() {
  try_shape<16, 16, 16, half, float>();
  try_shape<16, 16, 16, half, half, wmma::col_major, wmma::row_major>();
  try_shape<32, 8, 16, half, float, wmma::row_major, wmma::row_major>();
  try_shape<8, 32, 16, nv_bfloat16, float, wmma::col_major, wmma::col_major>();
  try_shape<16, 16, 8, wmma::precision::tf32, float>();
  try_shape<16, 16, 16, signed char, int>();
  try_shape<8, 8, 4, double, double>();
}
const Case added("wmma_shapes", run);
}  // namespace wmma_shapes

namespace mma_with_ldmatrix {
__global__ void kernel(float* result) {
  __shared__ __align__(16) half a[16][24], b[16][8];
  const int lane = threadIdx.x;
  for (int cell = lane; cell < 256; cell += 32)
    a[cell / 16][cell % 16] = left(cell / 16, cell % 16);
  for (int cell = lane; cell < 128; cell += 32) b[cell / 8][cell % 8] = right(cell / 8, cell % 8);
  __syncwarp();
  unsigned x[4], y[2];
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3])
               : "r"(unsigned(__cvta_generic_to_shared(&a[lane % 16][lane / 16 * 8])))
               : "memory");
  asm volatile("ldmatrix.sync.aligned.x2.trans.m8n8.shared.b16 {%0, %1}, [%2];"
               : "=r"(y[0]), "=r"(y[1])
               : "r"(unsigned(__cvta_generic_to_shared(b[lane % 16])))
               : "memory");
  float d[4] = {1, 1, 1, 1};
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, "
      "%9}, {%0, %1, %2, %3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
  for (int index = 0; index < 4; ++index)
    result[(lane / 4 + index / 2 * 8) * 8 + lane % 4 * 2 + index % 2] = d[index];
}
void run() {
  float* result = unset_array<float>(128);
  kernel<<<1, 32>>>(result);
  expect_product(result, 16, 8, 16, 1);
}
const Case added("mma_with_ldmatrix", run);
}  // namespace mma_with_ldmatrix

namespace mma_of_bytes {
// Each lane packs its own elements, as the figures of the PTX manual place them.
__global__ void kernel(int* result) {
  const int group = threadIdx.x / 4, first = threadIdx.x % 4 * 4;
  unsigned x[4] = {}, y[2] = {};
  for (int byte = 0; byte < 16; ++byte) {
    x[byte / 4] |= (left(group + byte / 4 % 2 * 8, first + byte % 4 + byte / 8 * 16) & 255u)
                   << byte % 4 * 8;
    if (byte < 8)
      y[byte / 4] |= (right(first + byte % 4 + byte / 4 * 16, group) & 255u) << byte % 4 * 8;
  }
  int d[4];
  asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, "
      "%9}, {%10, %10, %10, %10};"
      : "=r"(d[0]), "=r"(d[1]), "=r"(d[2]), "=r"(d[3])
      : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]), "r"(5));
  for (int index = 0; index < 4; ++index)
    result[(group + index / 2 * 8) * 8 + first / 2 + index % 2] = d[index];
}
void run() {
  int* result = unset_array(128);
  kernel<<<1, 32>>>(result);
  expect_product(result, 16, 8, 32, 5);
}
const Case added("mma_of_bytes", run);
}  // namespace mma_of_bytes

using Factor = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;

namespace wmma_with_half_a_warp {
__global__ void kernel(const half* matrix) {
  Factor a;
  if (threadIdx.x >= 16) return;
  wmma::load_matrix_sync(a, matrix, 16);  // fault: warp-mask
}
void run() { kernel<<<1, 32>>>(device_array<half>(256)); }
const Case added("wmma_with_half_a_warp", run);
}  // namespace wmma_with_half_a_warp

namespace wmma_with_an_odd_stride {
__global__ void kernel(const half* matrix) {
  Factor a;
  wmma::load_matrix_sync(a, matrix, 17);  // fault: misaligned
}
void run() { kernel<<<1, 32>>>(device_array<half>(512)); }
const Case added("wmma_with_an_odd_stride", run);
}  // namespace wmma_with_an_odd_stride

namespace wmma_sums_never_filled {
__global__ void kernel(float* result) {
  Factor a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(a, 1);
  wmma::fill_fragment(b, 1);
  wmma::mma_sync(sums, a, b, sums);  // fault: uninitialized-read
  wmma::store_matrix_sync(result, sums, 16, wmma::mem_row_major);
}
void run() {
  float* result = unset_array<float>(256);
  kernel<<<1, 32>>>(result);
  fetch(result);
}
const Case added("wmma_sums_never_filled", run);
}  // namespace wmma_sums_never_filled
