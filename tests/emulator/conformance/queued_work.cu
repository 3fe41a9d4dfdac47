// What the runtime says of work that is queued but not done. A host function holds the stream up,
// so that nothing depends on timing.
#include <atomic>
#include <thread>

#include "status.cuh"

std::atomic<bool> may_go_on{false};

void hold(void*) {
  while (!may_go_on) std::this_thread::yield();
}

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }

void append_on_host(void* number) { *static_cast<int*>(number) = *static_cast<int*>(number) * 10; }

void held_stream(int* number, int* other_number) {
  cudaStream_t held = nullptr, blocking = nullptr, non_blocking = nullptr;
  cudaStreamCreate(&held);
  cudaStreamCreate(&blocking);
  cudaStreamCreateWithFlags(&non_blocking, cudaStreamNonBlocking);
  cudaEvent_t before = nullptr, after = nullptr, unrecorded = nullptr;
  for (cudaEvent_t* event : {&before, &after, &unrecorded}) cudaEventCreate(event);

  append<<<1, 1, 0, held>>>(number, 1);  // the first launch loads the kernel, which may wait
  cudaEventRecord(before, held);
  cudaStreamSynchronize(held);
  cudaLaunchHostFunc(held, hold, nullptr);
  append<<<1, 1, 0, held>>>(number, 2);
  cudaLaunchHostFunc(held, append_on_host, number);
  append<<<1, 1, 0, held>>>(number, 3);
  cudaEventRecord(after, held);

  float milliseconds = -1;
  report("the held stream", cudaStreamQuery(held));
  report("the last error after that", cudaGetLastError());
  report("the event before", cudaEventQuery(before));
  report("the event after", cudaEventQuery(after));
  report("an event that was never recorded", cudaEventQuery(unrecorded));
  report("the time between", cudaEventElapsedTime(&milliseconds, before, after));
  report("the last error after that", cudaGetLastError());
  report("another stream", cudaStreamQuery(blocking));
  report("the per-thread stream", cudaStreamQuery(cudaStreamPerThread));
  append<<<1, 1, 0, non_blocking>>>(other_number, 4);
  report("waiting for a non-blocking stream", cudaStreamSynchronize(non_blocking));
  printf("which has computed %d\n", *other_number);
  cudaStreamWaitEvent(blocking, after);
  append<<<1, 1, 0, blocking>>>(number, 5);
  report("a stream that waits for the event", cudaStreamQuery(blocking));

  may_go_on = true;
  report("waiting for it", cudaStreamSynchronize(blocking));
  report("the held stream now", cudaStreamQuery(held));
  report("the time now", cudaEventElapsedTime(&milliseconds, before, after));
  printf("the order was %d\n", *number);
}

void per_thread_stream(int* number) {
  unsigned flags = 9;
  report("its flags", cudaStreamGetFlags(cudaStreamPerThread, &flags));
  printf("are %u\n", flags);
  *number = 0;
  append<<<1, 1, 0, cudaStreamPerThread>>>(number, 1);
  append<<<1, 1, 0, cudaStreamLegacy>>>(number, 2);
  append<<<1, 1, 0, cudaStreamPerThread>>>(number, 3);
  cudaStreamSynchronize(cudaStreamPerThread);
  printf("it takes turns with the legacy stream: %d\n", *number);
}

int main() {
  int* numbers = nullptr;
  cudaMallocHost(&numbers, 2 * sizeof(int));
  numbers[0] = numbers[1] = 0;
  held_stream(numbers, numbers + 1);
  per_thread_stream(numbers);
}
