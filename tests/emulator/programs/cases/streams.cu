// The order of queued work, and what the host may take to be done.
#include <atomic>
#include <thread>

#include "case.cuh"

namespace {
__global__ void add_one(int* values) { values[threadIdx.x] += 1; }
}  // namespace

namespace pageable_upload_in_the_same_stream {
void run() {
  const std::vector<int> host(32, 4);
  int* values = device_array(32);
  cudaDeviceSynchronize();
  cudaStream_t stream = new_stream(cudaStreamNonBlocking);
  cudaMemcpyAsync(values, host.data(), 32 * sizeof(int), cudaMemcpyHostToDevice, stream);
  add_one<<<1, 32, 0, stream>>>(values);
  cudaStreamSynchronize(stream);
  expect(fetch(values), 5);
}
const Case added("pageable_upload_in_the_same_stream", run);
}  // namespace pageable_upload_in_the_same_stream

namespace symbol_upload_and_a_non_blocking_stream {
__device__ int table[32];
__global__ void kernel(int* out) {
  *out = table[31];  // fault: global-race
}
void run() {
  const int host[32] = {};
  int* out = device_array(1);
  cudaDeviceSynchronize();
  cudaMemcpyToSymbol(table, host, sizeof host);  // fault: global-race
  kernel<<<1, 1, 0, new_stream(cudaStreamNonBlocking)>>>(out);
}
const Case added("symbol_upload_and_a_non_blocking_stream", run);
}  // namespace symbol_upload_and_a_non_blocking_stream

namespace memset_and_a_non_blocking_stream {
__global__ void kernel(int* total) {
  atomicAdd(total, 1);  // fault: global-race
}
void run() {
  int* total = device_array(1);
  cudaDeviceSynchronize();
  cudaMemset(total, 0, sizeof(int));  // fault: global-race
  kernel<<<1, 32, 0, new_stream(cudaStreamNonBlocking)>>>(total);
}
const Case added("memset_and_a_non_blocking_stream", run);
}  // namespace memset_and_a_non_blocking_stream

namespace pinned_upload_is_complete {
void run() {
  int *host = pinned_array(32), *values = device_array(32);
  cudaMemcpy(values, host, 32 * sizeof(int), cudaMemcpyHostToDevice);
  cudaStream_t stream = new_stream(cudaStreamNonBlocking);
  add_one<<<1, 32, 0, stream>>>(values);
  cudaStreamSynchronize(stream);
  expect(fetch(values), 1);
}
const Case added("pinned_upload_is_complete", run);
}  // namespace pinned_upload_is_complete

namespace pageable_source_is_reused_at_once {
void run() {
  int* values = device_array(4);
  cudaStream_t stream = new_stream();
  for (int index = 0; index < 4; ++index) {
    cudaMemcpyAsync(values + index, &index, sizeof index, cudaMemcpyHostToDevice, stream);
  }
  expect(fetch(values + 2), 2);
}
const Case added("pageable_source_is_reused_at_once", run);
}  // namespace pageable_source_is_reused_at_once

namespace pinned_source_is_reused_at_once {
void run() {
  int *host = pinned_array(1), *value = device_array(1);
  cudaMemcpyAsync(value, host, sizeof(int), cudaMemcpyHostToDevice);  // fault: global-race
  *host = 2;                                                          // fault: global-race
}
const Case added("pinned_source_is_reused_at_once", run);
}  // namespace pinned_source_is_reused_at_once

namespace allocation_used_in_another_stream {
__global__ void fill(int* values) {
  values[threadIdx.x] = 1;  // fault: global-race
}
void run() {
  int* values = nullptr;
  cudaMallocAsync(&values, 32 * sizeof(int), new_stream());  // fault: global-race
  fill<<<1, 32, 0, new_stream()>>>(values);
}
const Case added("allocation_used_in_another_stream", run);
}  // namespace allocation_used_in_another_stream

namespace freed_while_another_stream_uses_it {
__global__ void fill(int* values) {
  values[threadIdx.x] = 1;  // fault: use-after-free
}
void run() {
  int* values = nullptr;
  cudaStream_t owner = new_stream();
  cudaMallocAsync(&values, 32 * sizeof(int), owner);
  cudaStreamSynchronize(owner);
  fill<<<1, 32, 0, new_stream()>>>(values);
  cudaFreeAsync(values, owner);  // fault: use-after-free
}
const Case added("freed_while_another_stream_uses_it", run);
}  // namespace freed_while_another_stream_uses_it

namespace allocation_handed_over_by_events {
void run() {
  cudaStream_t owner = new_stream(), user = new_stream();
  cudaEvent_t ready = new_event(), done = new_event();
  int *values = nullptr, *result = pinned_array(1);
  cudaMallocAsync(&values, 32 * sizeof(int), owner);
  cudaMemsetAsync(values, 0, 32 * sizeof(int), owner);
  cudaEventRecord(ready, owner);
  cudaStreamWaitEvent(user, ready);
  add_one<<<1, 32, 0, user>>>(values);
  cudaMemcpyAsync(result, values, sizeof(int), cudaMemcpyDeviceToHost, user);
  cudaEventRecord(done, user);
  cudaStreamWaitEvent(owner, done);
  cudaFreeAsync(values, owner);
  cudaStreamSynchronize(owner);
  expect(*result, 1);
}
const Case added("allocation_handed_over_by_events", run);
}  // namespace allocation_handed_over_by_events

namespace host_function_between_copies {
void triple(void* data) { *static_cast<int*>(data) *= 3; }
void run() {
  int *host = pinned_array(32), *values = device_array(32, 1);
  cudaStream_t stream = new_stream();
  add_one<<<1, 32, 0, stream>>>(values);
  cudaMemcpyAsync(host, values, 32 * sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaLaunchHostFunc(stream, triple, host);
  cudaMemcpyAsync(values, host, 32 * sizeof(int), cudaMemcpyHostToDevice, stream);
  expect(fetch(values), 6);
}
const Case added("host_function_between_copies", run);
}  // namespace host_function_between_copies

namespace host_function_waits_for_the_host {
std::atomic<bool> may_go_on{false};
void hold(void*) {
  while (!may_go_on) std::this_thread::yield();
}
void run() {
  int* values = device_array(32);
  cudaStream_t stream = new_stream();
  add_one<<<1, 32, 0, stream>>>(values);
  cudaLaunchHostFunc(stream, hold, nullptr);
  add_one<<<1, 32, 0, stream>>>(values);
  for (int time = 0; time < 3; ++time) expect(cudaStreamQuery(stream), cudaErrorNotReady);
  may_go_on = true;
  expect(fetch(values), 2);
}
const Case added("host_function_waits_for_the_host", run);
}  // namespace host_function_waits_for_the_host

namespace result_of_a_host_function_is_read_early {
int result = 0;
void finish(void*) {
  result = 1;  // fault: global-race
}
void run() {
  cudaLaunchHostFunc(new_stream(), finish, nullptr);
  expect(result, 1);  // fault: global-race
}
const Case added("result_of_a_host_function_is_read_early", run);
}  // namespace result_of_a_host_function_is_read_early

namespace host_function_is_no_wait_for_the_host {
__global__ void fill(int* value) {
  *value = 1;  // fault: global-race
}
void run() {
  int* value = pinned_array(1);
  cudaStream_t stream = new_stream();
  fill<<<1, 1, 0, stream>>>(value);
  cudaLaunchHostFunc(stream, [](void*) {}, nullptr);
  expect(*value, 1);  // fault: global-race
}
const Case added("host_function_is_no_wait_for_the_host", run);
}  // namespace host_function_is_no_wait_for_the_host

namespace host_function_calls_cuda {
void release(void* memory) {
  cudaFree(memory);  // fault: deadlock
}
void run() { cudaLaunchHostFunc(new_stream(), release, device_array(1)); }
const Case added("host_function_calls_cuda", run);
}  // namespace host_function_calls_cuda

namespace per_thread_stream_and_another {
__global__ void fill(int* value) {
  *value = 1;  // fault: global-race
}
__global__ void read(const int* value, int* out) {
  *out = *value;  // fault: global-race
}
void run() {
  int *value = device_array(1), *out = device_array(1);
  fill<<<1, 1, 0, cudaStreamPerThread>>>(value);
  read<<<1, 1, 0, new_stream()>>>(value, out);
}
const Case added("per_thread_stream_and_another", run);
}  // namespace per_thread_stream_and_another

namespace per_thread_streams_of_two_threads {
void run() {
  int* values = device_array(64);
  const auto work = [](int* half) {
    add_one<<<1, 32, 0, cudaStreamPerThread>>>(half);
    cudaStreamSynchronize(cudaStreamPerThread);
  };
  std::thread first(work, values), second(work, values + 32);
  first.join();
  second.join();
  expect(fetch(values + 63), 1);
}
const Case added("per_thread_streams_of_two_threads", run);
}  // namespace per_thread_streams_of_two_threads

namespace polling_until_ready {
void run() {
  int* values = pinned_array(32);
  cudaEvent_t start = new_event(), stop = new_event();
  cudaEventRecord(start);
  add_one<<<1, 32>>>(values);
  cudaEventRecord(stop);
  while (cudaEventQuery(stop) == cudaErrorNotReady) continue;
  float milliseconds = 0;
  expect(cudaEventElapsedTime(&milliseconds, start, stop), cudaSuccess);
  expect(values[0], 1);
  expect(cudaGetLastError(), cudaSuccess);
}
const Case added("polling_until_ready", run);
}  // namespace polling_until_ready

namespace query_whose_answer_is_ignored {
__global__ void fill(int* value) {
  *value = 1;  // fault: global-race
}
void run() {
  int* value = pinned_array(1);
  fill<<<1, 1>>>(value);
  cudaStreamQuery(nullptr);
  expect(*value, 1);  // fault: global-race
}
const Case added("query_whose_answer_is_ignored", run);
}  // namespace query_whose_answer_is_ignored

namespace time_after_waiting_for_the_start {
void run() {
  cudaEvent_t start = new_event(), stop = new_event();
  cudaEventRecord(start);
  add_one<<<1, 32>>>(device_array(32));
  cudaEventRecord(stop);
  cudaEventSynchronize(start);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);  // fault: not-ready
}
const Case added("time_after_waiting_for_the_start", run);
}  // namespace time_after_waiting_for_the_start

namespace time_after_a_download {
void run() {
  cudaEvent_t start = new_event(), stop = new_event();
  int* values = device_array(32);
  cudaEventRecord(start);
  add_one<<<1, 32>>>(values);
  cudaEventRecord(stop);
  expect(fetch(values), 1);
  float milliseconds = 0;
  expect(cudaEventElapsedTime(&milliseconds, start, stop), cudaSuccess);
}
const Case added("time_after_a_download", run);
}  // namespace time_after_a_download
