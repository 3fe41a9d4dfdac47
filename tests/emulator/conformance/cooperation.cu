// How threads work together: shuffles, votes, barriers, atomics and cooperative groups.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cuda/atomic>

#include "table.cuh"

namespace cg = cooperative_groups;

constexpr unsigned all_lanes = 0xffffffff;

__global__ void warp_operations(Row* rows) {
  Table table(rows);
  const int lane = threadIdx.x;
  table.decimal("shfl", __shfl_sync(all_lanes, lane, lane * 3 - 7));
  table.decimal("shfl, width 8", __shfl_sync(all_lanes, lane, 11, 8));
  table.decimal("up", __shfl_up_sync(all_lanes, lane, 3));
  table.decimal("up, width 4", __shfl_up_sync(all_lanes, lane, 1, 4));
  table.decimal("down", __shfl_down_sync(all_lanes, lane, 5));
  table.decimal("down, width 16", __shfl_down_sync(all_lanes, lane, 5, 16));
  table.decimal("down by 32 or more", __shfl_down_sync(all_lanes, lane, 32 + lane % 3));
  table.decimal("xor", __shfl_xor_sync(all_lanes, lane, 5));
  table.decimal("xor beyond the width", __shfl_xor_sync(all_lanes, lane, 9, 8));
  table.exact("double", __shfl_xor_sync(all_lanes, lane * 0.25, 1));
  table.bits("64 bits", __shfl_down_sync(all_lanes, 1ull << (lane + 20), 1));
  table.decimal("char", __shfl_up_sync(all_lanes, static_cast<signed char>(lane * 9), 1));

  const unsigned half = lane < 16 ? 0x0000ffff : 0xffff0000;
  table.bits("ballot", __ballot_sync(half, lane % 3));
  table.decimal("any", __any_sync(half, lane == 20));
  table.decimal("all", __all_sync(half, lane != 20));
  table.decimal("uni", __uni_sync(half, lane > 20));
  table.bits("match_any", __match_any_sync(all_lanes, lane % 5));
  table.bits("match_any on signed zeros", __match_any_sync(half, lane % 2 != 0 ? 0.0f : -0.0f));
  int all_equal = -1;
  table.bits("match_all", __match_all_sync(half, lane / 20, &all_equal));
  table.decimal("its predicate", all_equal);
  table.decimal("reduce_add", __reduce_add_sync(half, lane - 20));
  table.decimal("reduce_min", __reduce_min_sync(half, lane - 20));
  table.decimal("reduce_max, unsigned", __reduce_max_sync(half, lane - 20u));
  table.decimal("reduce_and", __reduce_and_sync(half, lane));
  table.decimal("reduce_or", __reduce_or_sync(half, lane));
  table.decimal("reduce_xor", __reduce_xor_sync(half, lane * lane * lane));
  __syncwarp();
  table.bits("activemask in a branch", lane % 4 == 1 ? __activemask() : 0);
}

// Launched with a warp and a quarter, in three dimensions.
__global__ void block_operations(Row* rows) {
  Table table(rows);
  const cg::thread_block block = cg::this_thread_block();
  const int rank = block.thread_rank();
  table.decimal("thread_index", threadIdx.z * 100 + threadIdx.y * 10 + block.thread_index().x);
  table.decimal("grid rank and size", cg::this_grid().thread_rank() * 100 + cg::this_grid().size());
  table.decimal("count", __syncthreads_count(rank % 3));
  table.decimal("and", __syncthreads_and(rank < 39) * 10 + __syncthreads_and(rank < 40));
  table.decimal("or", __syncthreads_or(rank == 39) * 10 + __syncthreads_or(rank == 40));
  table.bits("ballot in a partial warp", __ballot_sync(all_lanes, 1));
}

struct Triple {
  int sum, least, most;
};

struct MergeTriples {
  __device__ Triple operator()(Triple a, Triple b) const {
    return {a.sum + b.sum, min(a.least, b.least), max(a.most, b.most)};
  }
};

__device__ int sum_through_memory(cg::thread_group group, int* slots, int value) {
  for (unsigned half = group.size() / 2; half > 0; half /= 2) {
    slots[group.thread_rank()] = value;
    group.sync();
    if (group.thread_rank() < half) value += slots[group.thread_rank() + half];
    group.sync();
  }
  return value;
}

__global__ void groups(Row* rows) {
  Table table(rows);
  __shared__ int slots[64];
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto tile = cg::tiled_partition<8>(block);
  const auto pair = cg::tiled_partition<2>(tile);
  const int rank = block.thread_rank();
  const int value = rank * 37 % 23 - 9;

  table.decimal("tile ranks",
                tile.meta_group_size() * 100 + tile.meta_group_rank() * 10 + tile.thread_rank());
  table.decimal("nested ranks",
                pair.meta_group_size() * 100 + pair.meta_group_rank() * 10 + pair.thread_rank());
  table.decimal("tile shfl", tile.shfl(rank, 11));
  table.decimal("tile shfl_up", tile.shfl_up(rank, 3));
  table.decimal("tile shfl_down", tile.shfl_down(rank, 3));
  table.decimal("tile shfl_xor", tile.shfl_xor(rank, 6));
  table.bits("tile ballot", tile.ballot(value > 0));
  table.decimal("tile any, all", tile.any(value > 11) * 10 + tile.all(value > -8));
  table.bits("tile match_any", tile.match_any(value % 3));
  table.decimal("reduce plus", cg::reduce(warp, value, cg::plus<int>()));
  table.decimal("reduce less", cg::reduce(tile, value, cg::less<int>()));
  table.decimal("reduce bit_xor", cg::reduce(tile, value, cg::bit_xor<int>()));
  table.exact("reduce float", cg::reduce(warp, 1.0f / (rank + 1), cg::plus<float>()));
  const Triple triple = cg::reduce(tile, Triple{value, value, value}, MergeTriples());
  table.decimal("reduce struct", triple.sum * (triple.most - triple.least));
  table.decimal("inclusive_scan", cg::inclusive_scan(warp, value));
  table.decimal("exclusive_scan", cg::exclusive_scan(tile, value, cg::greater<int>()));
  table.decimal("block as a group", sum_through_memory(block, slots, value));
  table.decimal("tile as a group",
                sum_through_memory(cg::tiled_partition(block, 16), slots + rank / 16 * 16, value));

  const cg::coalesced_group alike = cg::labeled_partition(warp, value % 3);
  table.decimal("labeled ranks", alike.size() * 100 + alike.thread_rank());
  table.decimal("labeled shfl_down", alike.shfl_down(rank, 2));
  table.bits("labeled ballot", alike.ballot(rank % 2));
  table.exact("labeled reduce", cg::reduce(alike, 1.0f / (rank + 1), cg::plus<float>()));
  const cg::coalesced_group side = cg::binary_partition(tile, value > -8);
  table.decimal("binary ranks",
                side.meta_group_size() * 100 + side.meta_group_rank() * 10 + side.thread_rank());
  table.decimal("binary scan", cg::exclusive_scan(side, value));

  block.sync();
  int place = -1;
  if (value > 0) {
    const cg::coalesced_group active = cg::coalesced_threads();
    place = active.shfl(rank, 0) * 100 + active.thread_rank();
  }
  table.decimal("coalesced_threads", place);
}

// Each thread works on a slot of its own, so the results do not depend on the threads' order.
template <class T>
__device__ void integer_atomics(Table& table, T* slot) {
  const T operand = static_cast<T>(threadIdx.x) * 5 - 7;
  *slot = 3;
  table.decimal("atomicMin", atomicMin(slot, operand));
  table.decimal("atomicAdd", atomicAdd(slot, operand));
  table.decimal("atomicMax_block", atomicMax_block(slot, operand));
  table.decimal("atomicXor", atomicXor(slot, 0x55));
  table.decimal("atomicAnd", atomicAnd(slot, operand));
  table.decimal("atomicOr", atomicOr(slot, 0x100));
  table.decimal("atomicExch", atomicExch(slot, operand));
  table.decimal("atomicCAS", atomicCAS(slot, 3, 99));
  table.decimal("left", *slot);
}

__device__ int signed_slots[4];
__device__ unsigned long long wide_slots[4];
__device__ unsigned short narrow_slots[4];
__device__ float float_slots[4];
__device__ double total;
__device__ cuda::atomic<int, cuda::thread_scope_device> visitors;

__global__ void atomics(Row* rows) {
  Table table(rows);
  __shared__ unsigned unsigned_slots[4];
  const unsigned me = threadIdx.x;
  integer_atomics(table, &signed_slots[me]);
  integer_atomics(table, &unsigned_slots[me]);
  integer_atomics(table, &wide_slots[me]);

  unsigned_slots[me] = me;
  table.decimal("atomicInc", atomicInc(&unsigned_slots[me], 2));
  table.decimal("atomicDec", atomicDec(&unsigned_slots[me], 1));
  table.decimal("atomicSub", atomicSub(&unsigned_slots[me], 2));
  table.decimal("left", unsigned_slots[me]);
  table.decimal("atomicCAS, 16 bits", atomicCAS(&narrow_slots[me], me % 2, 7));
  table.decimal("left", narrow_slots[me]);
  table.exact("atomicExch, float", atomicExch(&float_slots[me], 0.1f * me));
  table.exact("atomicAdd_system, float", atomicAdd_system(&float_slots[me], 1));

  cuda::atomic_ref<float, cuda::thread_scope_device> real(float_slots[me]);
  table.exact("fetch_sub", real.fetch_sub(1.25f, cuda::memory_order_relaxed));
  table.exact("fetch_max", real.fetch_max(-0.1f));
  table.exact("load", real.load(cuda::std::memory_order_acquire));
  cuda::atomic_ref<int, cuda::thread_scope_block> whole(signed_slots[me]);
  whole.store(me, cuda::memory_order_release);
  int expected = 2;
  table.decimal("compare_exchange_strong", whole.compare_exchange_strong(expected, -8));
  table.decimal("expected", expected);
  table.decimal("fetch_min", whole.fetch_min(1));
  table.decimal("+=", whole += 10);
  table.decimal("++", whole++);
  table.decimal("^=", whole ^= 6);
  table.decimal("exchange", whole.exchange(0));

  atomicAdd(&total, 0.5 * me);
  ++visitors;
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
  __syncthreads();
  table.exact("shared by all", total + visitors.load());
}

int main() {
  print_table("warp", warp_operations, 32);
  print_table("block", block_operations, dim3(5, 4, 2));
  print_table("groups", groups, 64);
  print_table("atomics", atomics, 4);
}
