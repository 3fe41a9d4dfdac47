// Pitched memory and arrays in three dimensions. Each slice is a copy of its own.
#pragma once

#include "runtime_api.h"

struct cudaExtent {
  size_t width, height, depth;
};
struct cudaPos {
  size_t x, y, z;
};
struct cudaPitchedPtr {
  void* ptr;
  size_t pitch, xsize, ysize;
};

enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone
};

struct cudaChannelFormatDesc {
  int x, y, z, w;
  cudaChannelFormatKind f;
};

struct cudaArray {
  size_t element_size() const { return (format.x + format.y + format.z + format.w) / 8; }

  cudaPitchedPtr memory;
  cudaChannelFormatDesc format;
  long extents[3];
};

struct cudaMemcpy3DParms {
  cudaArray* srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  cudaArray* dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
};

namespace emu {

inline char* slice_of(const cudaPitchedPtr& volume, const cudaPos& corner, size_t slice) {
  return static_cast<char*>(volume.ptr) +
         ((corner.z + slice) * volume.ysize + corner.y) * volume.pitch + corner.x;
}

// Until a call fails.
template <class Call>
cudaError_t for_each_slice(const cudaExtent& extent, Call call) {
  cudaError_t error = cudaSuccess;
  for (size_t slice = 0; slice < extent.depth && error == cudaSuccess; ++slice) error = call(slice);
  return error;
}

template <class Copy, class... Stream>
cudaError_t copy_volume(cudaMemcpy3DParms copy, Copy copy_slice, Stream... stream) {
  // An array counts in elements, and a pointer in bytes.
  const auto as_pointer = [](const cudaArray* array, cudaPitchedPtr& pointer,
                             cudaPos& corner) -> size_t {
    if (array == nullptr) return 1;
    pointer = array->memory;
    corner.x *= array->element_size();
    return array->element_size();
  };
  const size_t from_unit = as_pointer(copy.srcArray, copy.srcPtr, copy.srcPos);
  const size_t to_unit = as_pointer(copy.dstArray, copy.dstPtr, copy.dstPos);
  copy.extent.width *= from_unit > to_unit ? from_unit : to_unit;
  return for_each_slice(copy.extent, [&](size_t slice) {
    return copy_slice(slice_of(copy.dstPtr, copy.dstPos, slice), copy.dstPtr.pitch,
                      slice_of(copy.srcPtr, copy.srcPos, slice), copy.srcPtr.pitch,
                      copy.extent.width, copy.extent.height, copy.kind, stream...);
  });
}

}  // namespace emu

inline namespace emu_device {

inline cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  return {width, height, depth};
}
inline cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }
inline cudaPitchedPtr make_cudaPitchedPtr(void* first, size_t pitch, size_t width, size_t height) {
  return {first, pitch, width, height};
}

inline cudaError_t cudaMalloc3D(cudaPitchedPtr* volume, cudaExtent extent) {
  *volume = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&volume->ptr, &volume->pitch, extent.width, extent.height * extent.depth);
}

inline cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return emu::copy_volume(*copy, cudaMemcpy2D);
}
inline cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream = nullptr) {
  return emu::copy_volume(*copy, cudaMemcpy2DAsync, stream);
}

inline cudaError_t cudaMemset3DAsync(cudaPitchedPtr volume, int value, cudaExtent extent,
                                     cudaStream_t stream = nullptr) {
  return emu::for_each_slice(extent, [&](size_t slice) {
    return cudaMemset2DAsync(emu::slice_of(volume, {}, slice), volume.pitch, value, extent.width,
                             extent.height, stream);
  });
}
inline cudaError_t cudaMemset3D(cudaPitchedPtr volume, int value, cudaExtent extent) {
  return cudaMemset3DAsync(volume, value, extent);
}

}  // namespace emu_device
