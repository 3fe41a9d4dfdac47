// The emulated device: the limits of compute capability 9.0, and the size that the options give it.
// Its clocks are those of the card whose time is estimated.
#include <cstring>

#include "emulator/api/graphs.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {
namespace {

cudaDeviceProp device_properties() {
  cudaDeviceProp device{};
  std::strcpy(device.name, "Warp by Warp emulator");
  device.totalGlobalMem = device_memory_bytes;
  device.sharedMemPerBlock = size_t{48} * 1024;
  device.sharedMemPerBlockOptin = max_dynamic_shared_bytes;
  device.reservedSharedMemPerBlock = 1024;
  device.sharedMemPerMultiprocessor = max_dynamic_shared_bytes + 1024;
  device.totalConstMem = size_t{64} * 1024;
  device.memPitch = INT32_MAX;
  device.textureAlignment = 512;
  device.major = 9;
  device.multiProcessorCount = static_cast<int>(options().multiprocessors());
  device.warpSize = lanes_per_warp;
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.maxThreadsPerBlock = device.maxThreadsDim[0] = device.maxThreadsDim[1] = 1024;
  device.maxThreadsDim[2] = 64;
  device.maxGridSize[0] = INT32_MAX;
  device.maxGridSize[1] = device.maxGridSize[2] = 65535;
  device.maxThreadsPerMultiProcessor = max_threads_per_multiprocessor;
  device.maxBlocksPerMultiProcessor = max_blocks_per_multiprocessor;
  device.l2CacheSize = (options().multiprocessors() > small_card_multiprocessors * 2 ? 50 : 1)
                       << 20;
  // Programs work out the peak bandwidth from these two: twice the clock, in kHz, times the bus.
  device.memoryBusWidth = 4096;
  device.memoryClockRate =
      static_cast<int>(chosen_card().memory_gb_per_s * 1e6 * 4 / device.memoryBusWidth);
  device.clockRate = static_cast<int>(chosen_card().clock_ghz * 1e6);
  device.asyncEngineCount = 2;
  device.deviceOverlap = device.concurrentKernels = device.canMapHostMemory = 1;
  device.unifiedAddressing = device.managedMemory = device.concurrentManagedAccess = 1;
  device.streamPrioritiesSupported = device.cooperativeLaunch = 1;
  device.computePreemptionSupported = device.memoryPoolsSupported = device.hostRegisterSupported =
      1;
  device.globalL1CacheSupported = device.localL1CacheSupported = 1;
  device.maxTexture1D = device.maxTexture2D[0] = 131072;
  device.maxTexture2D[1] = 65536;
  std::ranges::fill(device.maxTexture3D, 16384);
  device.surfaceAlignment = 512;
  device.texturePitchAlignment = 32;
  return device;
}

// -1 for an attribute that does not exist.
int64_t attribute_of(const cudaDeviceProp& device, cudaDeviceAttr attribute) {
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock: return device.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX:
    case cudaDevAttrMaxBlockDimY:
    case cudaDevAttrMaxBlockDimZ: return device.maxThreadsDim[attribute - cudaDevAttrMaxBlockDimX];
    case cudaDevAttrMaxGridDimX:
    case cudaDevAttrMaxGridDimY:
    case cudaDevAttrMaxGridDimZ: return device.maxGridSize[attribute - cudaDevAttrMaxGridDimX];
    case cudaDevAttrMaxSharedMemoryPerBlock: return device.sharedMemPerBlock;
    case cudaDevAttrTotalConstantMemory: return device.totalConstMem;
    case cudaDevAttrWarpSize: return device.warpSize;
    case cudaDevAttrMaxPitch: return device.memPitch;
    case cudaDevAttrMaxRegistersPerBlock: return device.regsPerBlock;
    case cudaDevAttrClockRate: return device.clockRate;
    case cudaDevAttrTextureAlignment: return device.textureAlignment;
    case cudaDevAttrGpuOverlap: return device.deviceOverlap;
    case cudaDevAttrMultiProcessorCount: return device.multiProcessorCount;
    case cudaDevAttrKernelExecTimeout: return device.kernelExecTimeoutEnabled;
    case cudaDevAttrIntegrated: return device.integrated;
    case cudaDevAttrCanMapHostMemory: return device.canMapHostMemory;
    case cudaDevAttrComputeMode: return device.computeMode;
    case cudaDevAttrConcurrentKernels: return device.concurrentKernels;
    case cudaDevAttrEccEnabled: return device.ECCEnabled;
    case cudaDevAttrMemoryClockRate: return device.memoryClockRate;
    case cudaDevAttrGlobalMemoryBusWidth: return device.memoryBusWidth;
    case cudaDevAttrL2CacheSize: return device.l2CacheSize;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return device.maxThreadsPerMultiProcessor;
    case cudaDevAttrAsyncEngineCount: return device.asyncEngineCount;
    case cudaDevAttrUnifiedAddressing: return device.unifiedAddressing;
    case cudaDevAttrComputeCapabilityMajor: return device.major;
    case cudaDevAttrComputeCapabilityMinor: return device.minor;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return device.sharedMemPerMultiprocessor;
    case cudaDevAttrMaxRegistersPerMultiprocessor: return device.regsPerMultiprocessor;
    case cudaDevAttrManagedMemory: return device.managedMemory;
    case cudaDevAttrPageableMemoryAccess: return device.pageableMemoryAccess;
    case cudaDevAttrConcurrentManagedAccess: return device.concurrentManagedAccess;
    case cudaDevAttrCooperativeLaunch: return device.cooperativeLaunch;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return device.sharedMemPerBlockOptin;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return device.maxBlocksPerMultiProcessor;
    case cudaDevAttrReservedSharedMemoryPerBlock: return device.reservedSharedMemPerBlock;
    case cudaDevAttrPciBusId: return device.pciBusID;
    case cudaDevAttrPciDeviceId: return device.pciDeviceID;
    case cudaDevAttrMemoryPoolsSupported: return device.memoryPoolsSupported;
    case cudaDevAttrClusterLaunch: return device.clusterLaunch;
  }
  return -1;
}

size_t& limit_of(cudaLimit limit) {
  static size_t stack_and_printf[] = {1024, size_t{8} << 20};
  return limit == cudaLimitMallocHeapSize ? device_heap().limit : stack_and_printf[limit];
}

}  // namespace
}  // namespace emu

inline namespace emu_device {

using emu::answer, emu::api_call, emu::Site;

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUDART_VERSION); }

cudaError_t cudaSetDevice(int device) {
  return api_call([&](Site) { return device == 0 ? cudaSuccess : cudaErrorInvalidDevice; });
}

// Both only tune how a GPU works, not what it computes.
cudaError_t cudaSetDeviceFlags(unsigned /*flags*/) { return cudaSuccess; }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache /*preference*/) { return cudaSuccess; }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return api_call([&](Site) {
    emu::has_told_size = true;
    return device == 0 ? answer(properties, emu::device_properties()) : cudaErrorInvalidDevice;
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return api_call([&](Site) {
    if (device != 0) return cudaErrorInvalidDevice;
    emu::has_told_size = emu::has_told_size || attribute == cudaDevAttrMultiProcessorCount;
    const int64_t found = emu::attribute_of(emu::device_properties(), attribute);
    return found < 0 ? cudaErrorInvalidValue : answer(value, found);
  });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api_call([&](Site) {
    const bool is_too_late = limit == cudaLimitMallocHeapSize && emu::device_heap().was_used;
    return is_too_late ? cudaErrorInvalidValue : answer(&emu::limit_of(limit), value);
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return api_call([&](Site) { return answer(value, emu::limit_of(limit)); });
}

cudaError_t cudaDeviceSynchronize() {
  return api_call([](Site site) {
    if (const cudaError_t error = emu::forbid_in_capture(site)) return error;
    emu::streams().host_waits_for_all();
    emu::timeline().host_synchronises();
    emu::notice_device();
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceReset() {
  emu::errors = {};
  return api_call([](Site site) {
    emu::streams().host_waits_for_all();
    emu::notice_device();
    emu::last_reset = site;
    for (emu::Allocation* allocation : emu::slots) {
      if (allocation != nullptr && !allocation->freed && allocation->allocated_at != 0) {
        emu::release(*allocation, site);
      }
    }
    emu::device_heap() = {};
    return cudaSuccess;
  });
}

}  // namespace emu_device
