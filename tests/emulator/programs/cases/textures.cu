// Textures and surfaces.
#include "case.cuh"

namespace filtered_texture {
__global__ void fill(cudaSurfaceObject_t surface) {
  surf2Dwrite(10.0f * threadIdx.y + threadIdx.x, surface, threadIdx.x * sizeof(float), threadIdx.y);
}
__global__ void sample(cudaTextureObject_t texture, float x, float y, float* out) {
  *out = tex2D<float>(texture, x, y);
}
void run() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource{};
  cudaMallocArray(&resource.res.array.array, &format, 4, 2, cudaArraySurfaceLoadStore);
  cudaSurfaceObject_t surface;
  cudaCreateSurfaceObject(&surface, &resource);
  fill<<<1, dim3(4, 2)>>>(surface);
  float* out = unset_array<float>(1);
  const auto sampled = [&](cudaTextureAddressMode address, cudaTextureFilterMode filter,
                           bool normalized, float x, float y) {
    cudaTextureDesc sampling{};
    sampling.addressMode[0] = sampling.addressMode[1] = address;
    sampling.filterMode = filter;
    sampling.normalizedCoords = normalized;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    sample<<<1, 1>>>(texture, x, y, out);
    const float value = fetch(out);
    cudaDestroyTextureObject(texture);
    return value;
  };
  expect(sampled(cudaAddressModeClamp, cudaFilterModePoint, false, 9, 1.5), 13);
  expect(sampled(cudaAddressModeBorder, cudaFilterModePoint, false, 9, 1.5), 0);
  expect(sampled(cudaAddressModeWrap, cudaFilterModePoint, true, 1.375, 0.25), 1);
  expect(sampled(cudaAddressModeMirror, cudaFilterModePoint, true, 1.375, 0.25), 2);
  expect(sampled(cudaAddressModeClamp, cudaFilterModeLinear, false, 1.75, 1), 6.25);
}
const Case added("filtered_texture", run);
}  // namespace filtered_texture
