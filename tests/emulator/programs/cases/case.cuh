// Many small programs in one, to spare compiles. The program's argument chooses which one runs.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

using Cases = std::map<std::string, void (*)()>;
Cases& cases();

struct Case {
  Case(const char* name, void (*run)()) { cases()[name] = run; }
};

constexpr unsigned all_lanes = 0xffffffff;

template <class T = int>
T* device_array(size_t count, T value = {}) {
  const std::vector<T> host(count, value);
  T* array = nullptr;
  cudaMalloc(&array, count * sizeof(T));
  cudaMemcpy(array, host.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  return array;
}

template <class T = int>
T* unset_array(size_t count) {
  T* array = nullptr;
  cudaMalloc(&array, count * sizeof(T));
  return array;
}

inline int* pinned_array(size_t count) {
  int* array = nullptr;
  cudaMallocHost(&array, count * sizeof(int));
  for (size_t index = 0; index < count; ++index) array[index] = 0;
  return array;
}

inline cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

inline cudaEvent_t new_event() {
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  return event;
}

template <class T>
T fetch(const T* element) {
  T value{};
  cudaMemcpy(&value, element, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

inline void expect(double actual, double expected) {
  if (actual == expected) return;
  printf("got %g, expected %g\n", actual, expected);
  exit(1);
}
