// Cooperative groups of several warps.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "case.cuh"

namespace cg = cooperative_groups;

namespace tiles_of_several_warps {
template <unsigned Size>
__global__ void kernel(int* wrong) {
  __shared__ int ranks[256];
  const auto tile = cg::tiled_partition<Size>(cg::this_thread_block());
  const int rank = tile.thread_rank(), first = tile.meta_group_rank() * Size;
  ranks[first + rank] = rank;
  tile.sync();
  int faults = ranks[first + Size - 1 - rank] != Size - 1 - rank;
  faults += cg::reduce(tile, first + rank, cg::greater<int>()) != first + Size - 1;
  faults += cg::inclusive_scan(tile, rank) != rank * (rank + 1) / 2;
  faults += cg::exclusive_scan(tile, 2) != 2 * rank;
  faults += tile.shfl(threadIdx.x, 40) != first + 40;
  faults += !tile.any(rank == 35) + tile.all(rank != 35) + (tile.meta_group_size() != 256 / Size);
  atomicAdd(wrong, faults);
}
void run() {
  int* wrong = device_array(1);
  kernel<64><<<2, 256>>>(wrong);
  kernel<256><<<2, 256>>>(wrong);
  expect(fetch(wrong), 0);
}
const Case added("tiles_of_several_warps", run);
}  // namespace tiles_of_several_warps

namespace read_beyond_the_tile {
__global__ void kernel(int* out) {
  __shared__ int ranks[128];
  ranks[threadIdx.x] = 1;  // fault: shared-race
  cg::tiled_partition<64>(cg::this_thread_block()).sync();
  out[threadIdx.x] = ranks[127 - threadIdx.x];  // fault: shared-race
}
void run() { kernel<<<1, 128>>>(unset_array(128)); }
const Case added("read_beyond_the_tile", run);
}  // namespace read_beyond_the_tile
