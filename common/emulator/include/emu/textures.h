// Texture and surface objects, and the arrays behind them. An array is ordinary device memory, row
// by row, so a fetch is checked and counted as the loads of its texels.
#pragma once

#include "math.h"
#include "volumes.h"

enum cudaResourceType {
  cudaResourceTypeArray,
  cudaResourceTypeLinear = 2,
  cudaResourceTypePitch2D
};
enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };
inline constexpr unsigned cudaArrayDefault = 0, cudaArraySurfaceLoadStore = 2;

using cudaTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;
using cudaArray_t = cudaArray*;
using cudaArray_const_t = const cudaArray*;

struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
};

struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
};

namespace emu {

// What a texture or surface object is the address of. It lies on the host.
struct Texture {
  cudaArray texels;
  cudaTextureDesc sampling;
};

// Word by word, since the copy of a struct would be hooked.
[[gnu::no_sanitize_thread]] inline Texture texture_at(cudaTextureObject_t object) {
  Texture copy;
  for (size_t word = 0; word < sizeof copy / 8; ++word) {
    reinterpret_cast<uint64_t*>(&copy)[word] = reinterpret_cast<const uint64_t*>(object)[word];
  }
  return copy;
}

// The type of a vector's members, or of a number itself.
template <class T>
auto channel_of(T value) {
  if constexpr (requires { value.x; }) {
    return value.x;
  } else {
    return value;
  }
}

inline char* texel_at(const cudaArray& texels, long byte, long y, long z) {
  return slice_of(texels.memory, {}, z) + y * texels.memory.pitch + byte;
}

// The texel that stands for `index`, or -1 for the border. Only normalised coordinates wrap.
inline long addressed(const cudaTextureDesc& sampling, int axis, long index, long extent) {
  const cudaTextureAddressMode mode = sampling.addressMode[axis];
  if (index >= 0 && index < extent) return index;
  if (mode == cudaAddressModeBorder) return -1;
  if (mode == cudaAddressModeClamp || sampling.normalizedCoords == 0)
    return index < 0 ? 0 : extent - 1;
  const long in_two_periods = (index % (2 * extent) + 2 * extent) % (2 * extent);
  return in_two_periods < extent       ? in_two_periods
         : mode == cudaAddressModeWrap ? in_two_periods - extent
                                       : 2 * extent - 1 - in_two_periods;
}

template <class T>
T read_texel(const Texture& texture, long x, long y, long z) {
  using Channel = decltype(channel_of(T{}));
  const cudaChannelFormatDesc format = texture.texels.format;
  const char* texel = texel_at(texture.texels, x * texture.texels.element_size(), y, z);
  if (format.x == 8 * sizeof(Channel)) return *reinterpret_cast<const T*>(texel);
  if (texture.sampling.readMode != cudaReadModeNormalizedFloat ||
      format.f != cudaChannelFormatKindUnsigned) {
    refuse("textures that convert signed or half-precision texels");
  }
  T value;
  for (size_t channel = 0; channel < sizeof(T) / sizeof(Channel); ++channel) {
    reinterpret_cast<Channel*>(&value)[channel] =
        format.x == 8 ? reinterpret_cast<const uint8_t*>(texel)[channel] / 255.0f
                      : reinterpret_cast<const uint16_t*>(texel)[channel] / 65535.0f;
  }
  return value;
}

// A GPU keeps eight bits of a linear filter's weights.
template <class T, int dimensions>
T sample(cudaTextureObject_t object, const float (&coordinates)[dimensions]) {
  using Channel = decltype(channel_of(T{}));
  const Texture texture = texture_at(object);
  const cudaTextureDesc& sampling = texture.sampling;
  const bool is_linear = sampling.filterMode == cudaFilterModeLinear;
  T sum{};
  for (int corner = 0; corner < (is_linear ? 1 << dimensions : 1); ++corner) {
    long place[3] = {};
    double weight = 1;
    for (int axis = 0; axis < dimensions; ++axis) {
      const long extent = texture.texels.extents[axis];
      const double at = double{coordinates[axis]} * (sampling.normalizedCoords != 0 ? extent : 1) -
                        (is_linear ? 0.5 : 0);
      const double fraction = round((at - floor(at)) * 256) / 256;
      weight *= (corner >> axis & 1) != 0 ? fraction : 1 - fraction;
      place[axis] =
          addressed(sampling, axis, static_cast<long>(floor(at)) + (corner >> axis & 1), extent);
    }
    const bool is_border = (place[0] | place[1] | place[2]) < 0;
    const T texel = is_border ? T{} : read_texel<T>(texture, place[0], place[1], place[2]);
    for (size_t channel = 0; channel < sizeof(T) / sizeof(Channel); ++channel) {
      const Channel value = is_border ? sampling.borderColor[channel]
                                      : reinterpret_cast<const Channel*>(&texel)[channel];
      Channel& total = reinterpret_cast<Channel*>(&sum)[channel];
      total = is_linear ? total + weight * value : value;
    }
  }
  return sum;
}

// Null for a place outside, unless the mode moves it inside or ends the launch.
template <class T>
T* on_surface(cudaSurfaceObject_t object, long byte, long y, cudaSurfaceBoundaryMode mode) {
  const cudaArray texels = texture_at(object).texels;
  const long inside_byte = max(0l, min(byte, static_cast<long>(texels.memory.pitch - sizeof(T))));
  const long inside_y = max(0l, min(y, texels.extents[1] - 1));
  const bool is_outside = byte != inside_byte || y != inside_y;
  if (is_outside && mode == cudaBoundaryModeTrap) trap();
  return is_outside && mode == cudaBoundaryModeZero
             ? nullptr
             : reinterpret_cast<T*>(texel_at(texels, inside_byte, inside_y, 0));
}

}  // namespace emu

inline namespace emu_device {

inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  using Channel = decltype(emu::channel_of(T{}));
  const auto bits = [](size_t channel) -> int {
    return channel * sizeof(Channel) < sizeof(T) ? 8 * sizeof(Channel) : 0;
  };
  return {bits(0), bits(1), bits(2), bits(3),
          std::is_floating_point_v<Channel> ? cudaChannelFormatKindFloat
          : std::is_signed_v<Channel>       ? cudaChannelFormatKindSigned
                                            : cudaChannelFormatKindUnsigned};
}

inline cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                                     cudaExtent extent, unsigned flags = 0) {
  if ((flags & ~cudaArraySurfaceLoadStore) != 0) emu::refuse("layered textures and cube maps");
  cudaArray& made = *(*array = new cudaArray{{},
                                             *format,
                                             {static_cast<long>(extent.width),
                                              max(1l, static_cast<long>(extent.height)),
                                              max(1l, static_cast<long>(extent.depth))}});
  made.memory = make_cudaPitchedPtr(nullptr, extent.width * made.element_size(), extent.width,
                                    made.extents[1]);
  return cudaMalloc(&made.memory.ptr, made.memory.pitch * made.extents[1] * made.extents[2]);
}
inline cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                                   size_t width, size_t height = 0, unsigned flags = 0) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}
inline cudaError_t cudaFreeArray(cudaArray_t array) {
  const cudaError_t error = cudaFree(array != nullptr ? array->memory.ptr : nullptr);
  delete array;
  return error;
}

inline cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t byte, size_t row, const void* from,
                                       size_t pitch, size_t width, size_t height,
                                       cudaMemcpyKind kind) {
  return cudaMemcpy2D(emu::texel_at(*to, byte, row, 0), to->memory.pitch, from, pitch, width,
                      height, kind);
}
inline cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from,
                                         size_t byte, size_t row, size_t width, size_t height,
                                         cudaMemcpyKind kind) {
  return cudaMemcpy2D(to, pitch, emu::texel_at(*from, byte, row, 0), from->memory.pitch, width,
                      height, kind);
}
inline cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t byte, size_t row, const void* from,
                                     size_t bytes, cudaMemcpyKind kind) {
  return cudaMemcpy(emu::texel_at(*to, byte, row, 0), from, bytes, kind);
}
inline cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t byte, size_t row,
                                       size_t bytes, cudaMemcpyKind kind) {
  return cudaMemcpy(to, emu::texel_at(*from, byte, row, 0), bytes, kind);
}

inline cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object,
                                           const cudaResourceDesc* resource,
                                           const cudaTextureDesc* sampling,
                                           const struct cudaResourceViewDesc*) {
  const auto& linear = resource->res.linear;
  const auto& pitched = resource->res.pitch2D;
  cudaArray texels{{linear.devPtr, 0, 0, 1}, linear.desc, {1, 1, 1}};
  if (resource->resType == cudaResourceTypeArray) {
    texels = *resource->res.array.array;
  } else if (resource->resType == cudaResourceTypeLinear) {
    texels.extents[0] = linear.sizeInBytes / texels.element_size();
  } else {
    texels = {{pitched.devPtr, pitched.pitchInBytes, pitched.width, pitched.height},
              pitched.desc,
              {static_cast<long>(pitched.width), static_cast<long>(pitched.height), 1}};
  }
  *object = reinterpret_cast<cudaTextureObject_t>(new emu::Texture{texels, *sampling});
  return cudaSuccess;
}
inline cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  delete reinterpret_cast<emu::Texture*>(object);
  return cudaSuccess;
}
inline cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object,
                                           const cudaResourceDesc* resource) {
  const cudaTextureDesc unused{};
  return cudaCreateTextureObject(object, resource, &unused, nullptr);
}
inline cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
  return cudaDestroyTextureObject(object);
}

template <class T>
T tex1Dfetch(cudaTextureObject_t object, int x) {
  const emu::Texture texture = emu::texture_at(object);
  return x >= 0 && x < texture.texels.extents[0] ? emu::read_texel<T>(texture, x, 0, 0) : T{};
}
template <class T>
T tex1D(cudaTextureObject_t object, float x) {
  return emu::sample<T>(object, {x});
}
template <class T>
T tex2D(cudaTextureObject_t object, float x, float y) {
  return emu::sample<T>(object, {x, y});
}
template <class T>
T tex3D(cudaTextureObject_t object, float x, float y, float z) {
  return emu::sample<T>(object, {x, y, z});
}

template <class T>
T surf2Dread(cudaSurfaceObject_t object, int byte, int y,
             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  const T* texel = emu::on_surface<T>(object, byte, y, mode);
  return texel != nullptr ? *texel : T{};
}
template <class T>
void surf2Dread(T* value, cudaSurfaceObject_t object, int byte, int y,
                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  *value = surf2Dread<T>(object, byte, y, mode);
}
template <class T>
void surf2Dwrite(T value, cudaSurfaceObject_t object, int byte, int y,
                 cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  if (T* texel = emu::on_surface<T>(object, byte, y, mode)) *texel = value;
}

}  // namespace emu_device
