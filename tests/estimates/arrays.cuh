// Device arrays, and seeded data that is the same on every platform.
#pragma once

#include <cuda_runtime.h>
#include <cstddef>
#include <random>
#include <vector>

template <typename T>
class DeviceArray {
 public:
  // An array of zero bytes.
  explicit DeviceArray(std::size_t count) {
    cudaMalloc(&data_, count * sizeof(T));
    cudaMemset(data_, 0, count * sizeof(T));
  }
  explicit DeviceArray(const std::vector<T>& host) {
    cudaMalloc(&data_, host.size() * sizeof(T));
    cudaMemcpy(data_, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { cudaFree(data_); }

  operator T*() const { return data_; }
  template <typename U>
  U* as() const {
    return reinterpret_cast<U*>(data_);
  }

 private:
  T* data_ = nullptr;
};

// Each element is `convert` of the generator's next 32 bits.
template <typename T, typename Convert>
DeviceArray<T> randomArray(std::size_t count, unsigned seed, Convert convert) {
  std::mt19937 generator(seed);
  std::vector<T> host(count);
  for (T& value : host) value = convert(static_cast<unsigned>(generator()));
  return DeviceArray<T>(host);
}

// Uniform between low and high.
template <typename T = float>
DeviceArray<T> randomReals(std::size_t count, unsigned seed, float low = 0, float high = 1) {
  return randomArray<T>(
      count, seed, [=](unsigned bits) { return T(low + (high - low) * ((bits >> 8) * 0x1p-24f)); });
}

// Uniform in [0, limit).
inline DeviceArray<int> randomInts(std::size_t count, unsigned seed, unsigned limit) {
  return randomArray<int>(count, seed,
                          [=](unsigned bits) { return static_cast<int>(bits % limit); });
}
