// The calls about other devices, and about how memory is kept. With one device, and no time to
// save, there is little for them to do.
#pragma once

#include "runtime_api.h"

using cudaMemPool_t = struct CUmemPoolHandle_st*;
enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold = 4 };
inline constexpr unsigned cudaMemAttachSingle = 4;

inline namespace emu_device {

inline cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wishes*/) {
  return cudaGetDevice(device);
}

inline cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  *can = 0;
  return cudaSetDevice(device | peer);
}
inline cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
  return cudaSetDevice(-1);
}
inline cudaError_t cudaDeviceDisablePeerAccess(int /*peer*/) { return cudaSetDevice(-1); }

inline cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                       size_t bytes, cudaStream_t stream = nullptr) {
  if (const cudaError_t error = cudaSetDevice(to_device | from_device)) return error;
  return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}
inline cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                                  size_t bytes) {
  return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes);
}

inline cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  *pool = reinterpret_cast<cudaMemPool_t>(1);
  return cudaSetDevice(device);
}
inline cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void* /*value*/) {
  return cudaSuccess;
}
inline cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, size_t /*bytes*/) { return cudaSuccess; }

template <class T>
cudaError_t cudaMallocFromPoolAsync(T** pointer, size_t bytes, cudaMemPool_t, cudaStream_t stream) {
  return cudaMallocAsync(pointer, bytes, stream);
}

inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void* /*managed*/, size_t /*bytes*/ = 0,
                                            unsigned /*flags*/ = cudaMemAttachSingle) {
  return cudaSuccess;
}

}  // namespace emu_device
