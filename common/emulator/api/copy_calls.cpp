// cudaMemcpy and cudaMemset in all their forms.
#include "base/text.hpp"
#include "emulator/api/copy.hpp"
#include "emulator/api/graphs.hpp"

namespace emu {
namespace {

constinit thread_local CopySize next_copy_size;

[[gnu::always_inline]] inline cudaError_t copy_call(const Copy& copy, cudaStream_t handle) {
  return work_call(handle, copy.is_memset() ? cudaGraphNodeTypeMemset : cudaGraphNodeTypeMemcpy,
                   [copy, size = std::exchange(next_copy_size, {})](Stream& stream, Site site) {
                     return perform(copy, size, stream, site);
                   });
}

Copy memset_of(const char* name, Rows to, int value, size_t width, size_t height, bool async) {
  return {name, to, {}, width, height, cudaMemcpyHostToDevice, async, value};
}

Allocation* symbol_at(const void* symbol) {
  Allocation* variable = allocation_at(address_of(symbol));
  const bool is_symbol = variable != nullptr && variable->begin == address_of(symbol) &&
                         variable->space != Space::shared && variable->allocated_at == 0;
  return is_symbol ? variable : nullptr;
}

[[gnu::always_inline]] inline cudaError_t symbol_call(const Copy& given, Rows Copy::* end,
                                                      size_t offset, cudaStream_t handle) {
  const CopySize size = std::exchange(next_copy_size, {});
  return work_call(handle, cudaGraphNodeTypeMemcpy, [=](Stream& stream, Site site) {
    Copy copy = given;
    const Allocation* variable = symbol_at((copy.*end).first);
    if (variable == nullptr) {
      run_log().add(
          {"host-pointer",
           Severity::error,
           "",
           {fmt::format("{} is given something here that is not a device variable", copy.name),
            "Pass the __device__ or __constant__ variable itself, with no & or quotes."},
           {site}});
      return cudaErrorInvalidSymbol;
    }
    const cudaMemcpyKind usual = end == &Copy::to ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
    if (copy.kind != usual && copy.kind < cudaMemcpyDeviceToDevice) {
      return cudaErrorInvalidMemcpyDirection;
    }
    copy.*end = {reinterpret_cast<const void*>(variable->begin + offset), copy.width, true};
    return perform(copy, size, stream, site);
  });
}

}  // namespace

cudaError_t fill_elements(const cudaMemsetParams& fill) {
  const size_t width = fill.width * fill.elementSize;
  if (fill.elementSize > 4 || !std::has_single_bit(fill.elementSize)) return cudaErrorInvalidValue;
  Copy copy = memset_of("a memset node", {fill.dst, fill.height == 1 ? width : fill.pitch},
                        static_cast<int>(fill.value), width, fill.height, true);
  copy.fill_size = fill.elementSize;
  return copy_call(copy, nullptr);
}

size_t sized(SizeSpelling spelling, size_t to_extent, size_t from_extent, size_t bytes) noexcept {
  next_copy_size = {spelling, to_extent, from_extent};
  return bytes;
}

}  // namespace emu

inline namespace emu_device {

using emu::answer, emu::api_call, emu::Copy, emu::copy_call, emu::memset_of, emu::Site,
    emu::symbol_call;

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return copy_call({"cudaMemcpy", {to, bytes}, {from, bytes}, bytes, 1, kind, false}, nullptr);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy_call({"cudaMemcpyAsync", {to, bytes}, {from, bytes}, bytes, 1, kind, true}, stream);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_call({"cudaMemcpy2D", {to, to_pitch}, {from, from_pitch}, width, height, kind, false},
                   nullptr);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return copy_call(
      {"cudaMemcpy2DAsync", {to, to_pitch}, {from, from_pitch}, width, height, kind, true}, stream);
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return copy_call(memset_of("cudaMemset", {to, bytes}, value, bytes, 1, false), nullptr);
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return copy_call(memset_of("cudaMemsetAsync", {to, bytes}, value, bytes, 1, true), stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return copy_call(memset_of("cudaMemset2D", {to, pitch}, value, width, height, false), nullptr);
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return copy_call(memset_of("cudaMemset2DAsync", {to, pitch}, value, width, height, true), stream);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return symbol_call({"cudaMemcpyToSymbol", {symbol}, {from, bytes}, bytes, 1, kind, false},
                     &Copy::to, offset, nullptr);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return symbol_call({"cudaMemcpyToSymbolAsync", {symbol}, {from, bytes}, bytes, 1, kind, true},
                     &Copy::to, offset, stream);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return symbol_call({"cudaMemcpyFromSymbol", {to, bytes}, {symbol}, bytes, 1, kind, false},
                     &Copy::from, offset, nullptr);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return symbol_call({"cudaMemcpyFromSymbolAsync", {to, bytes}, {symbol}, bytes, 1, kind, true},
                     &Copy::from, offset, stream);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return api_call([&](Site) {
    emu::Allocation* variable = emu::symbol_at(symbol);
    if (variable == nullptr) return cudaErrorInvalidSymbol;
    variable->address_taken = true;
    return answer(pointer, const_cast<void*>(symbol));
  });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return api_call([&](Site) {
    const emu::Allocation* variable = emu::symbol_at(symbol);
    return variable == nullptr ? cudaErrorInvalidSymbol : answer(bytes, variable->size);
  });
}

}  // namespace emu_device
