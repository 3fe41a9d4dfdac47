// cudaMemcpy and cudaMemset in all their forms.
#include "base/text.hpp"
#include "emulator/api/api_call.hpp"
#include "emulator/control.hpp"
#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/races.hpp"

namespace emu {
namespace {

// One end of a copy.
struct Rows {
  const void* first = nullptr;
  size_t pitch = 0;
  bool by_symbol = false;

  uintptr_t row(size_t index) const { return address_of(first) + index * pitch; }
  Allocation* allocation() const { return allocation_at(address_of(first)); }
  bool on_device() const { return allocation() != nullptr && allocation()->space != Space::pinned; }
};

struct Copy {
  const char* name;
  Rows to;
  Rows from;
  size_t width;
  size_t height;
  cudaMemcpyKind kind;
  bool asynchronous;
  int fill = -1;  // a memset's byte

  bool is_memset() const { return fill >= 0; }
};

bool check_end(const Copy& copy, const Rows& end, AccessKind kind, Site site) {
  const bool is_target = writes(kind);
  const bool said_device =
      copy.kind == cudaMemcpyDeviceToDevice ||
      copy.kind == (is_target ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
  const Access access{address_of(end.first), end.pitch * (copy.height - 1) + copy.width, kind,
                      site};
  const Allocation* allocation = end.allocation();
  if (end.first == nullptr) return false;

  const bool host_symbol = allocation != nullptr && allocation->space > Space::pinned &&
                           !end.by_symbol && !allocation->address_taken;
  // In the fast mode, Thrust's device vectors lie in the host's memory.
  const bool on_host =
      !in_arena(access.address) && !is_registered_host_memory(access.address, 1) && !options().fast;
  if (host_symbol || (said_device && on_host)) {
    run_log().add(
        {"host-pointer",
         Severity::error,
         "",
         {fmt::format("{} is given host memory here as its {} on the device", copy.name,
                      is_target ? "destination" : "source"),
          host_symbol ? "A device variable needs cudaMemcpyToSymbol or FromSymbol."
                      : "The destination comes first; check the order and the direction."},
         {site}});
    return false;
  }
  if (!in_arena(access.address)) return true;
  if (allocation != nullptr && allocation->contains(access.address, access.size)) return true;

  Observation finding = describe_stray_access(access, copy.name);
  if (allocation != nullptr && !allocation->freed) {
    const size_t element_size = std::max<size_t>(allocation->type.element_size, 1);
    finding.subject = allocation->name;
    finding.details = {
        fmt::format("{}{}{} bytes here, from byte {}", copy.name,
                    is_target ? " writes " : " reads ", access.size,
                    static_cast<int64_t>(access.address - allocation->begin)),
        describe_bounds(*allocation, element_size),
        "Sizes are in bytes: multiply the length by sizeof, here and in cudaMalloc."};
  }
  run_log().add(finding);
  return false;
}

// A copy hands on which bytes were written, so that garbage is found where it is used.
void copy_row(const Copy& copy, size_t row) {
  const uintptr_t to = copy.to.row(row);
  const uintptr_t from = copy.from.row(row);
  if (copy.is_memset()) {
    std::memset(reinterpret_cast<void*>(to), copy.fill, copy.width);
  } else {
    std::memmove(reinterpret_cast<void*>(to), reinterpret_cast<const void*>(from), copy.width);
  }
  const Allocation* target = copy.to.allocation();
  const Allocation* source = copy.from.allocation();
  if (target == nullptr || options().fast) return;
  uint8_t* written = target->shadow->written(target->shadow_offset(to));
  if (source == nullptr || source->host_accessible()) {
    std::memset(written, 1, copy.width);
  } else {
    std::memmove(written, source->shadow->written(source->shadow_offset(from)), copy.width);
  }
}

void warn_if_never_written(const Copy& copy, Site site) {
  const Allocation* source = copy.from.allocation();
  if (source == nullptr || options().fast || source->host_accessible() || copy.to.on_device() ||
      source->shadow->any_written(source->shadow_offset(copy.from.row(0)), copy.width)) {
    return;
  }
  run_log().add(
      {"uninitialized-read",
       Severity::warning,
       source->name,
       {fmt::format("{} brings it to the host here, but nothing has written it", copy.name),
        "Check that the kernel ran, and that it writes its result."},
       {site}});
}

cudaError_t perform(const Copy& copy, Stream& stream, Site site) {
  if (static_cast<unsigned>(copy.kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
  if (copy.width == 0 || copy.height == 0) return cudaSuccess;
  if (copy.width > copy.to.pitch || (!copy.is_memset() && copy.width > copy.from.pitch)) {
    return cudaErrorInvalidPitchValue;
  }
  if (!check_end(copy, copy.to, AccessKind::write, site) ||
      (!copy.is_memset() && !check_end(copy, copy.from, AccessKind::read, site))) {
    return cudaErrorInvalidValue;
  }

  // The host waits for whatever lands in pageable memory, and for a plain copy that involves it.
  const bool within_device = copy.to.on_device() && (copy.is_memset() || copy.from.on_device());
  const bool waits =
      copy.to.allocation() == nullptr ||
      (!copy.asynchronous && (!within_device || copy.to.allocation()->host_accessible()));
  if (waits) notice_device();
  if (errors.pending != cudaSuccess) return cudaSuccess;

  const Streams::Started started = streams().start(stream, copy.name, 1);
  const bool alone = waits && started.past.all_below == started.operation.first_block;
  for (size_t row = 0; row < copy.height; ++row) {
    for (const auto& [end, kind] :
         {std::pair(copy.from, AccessKind::read), std::pair(copy.to, AccessKind::write)}) {
      if (alone || options().fast || end.allocation() == nullptr) continue;
      check_against_streams(*end.allocation(), {end.row(row), copy.width, kind, site}, started.past,
                            {.block = started.operation.first_block, .site = site, .kind = kind},
                            !waits);
    }
    copy_row(copy, row);
  }
  warn_if_never_written(copy, site);
  if (!copy.is_memset() && copy.to.on_device() != copy.from.on_device()) {
    const Rows& host_end = copy.to.on_device() ? copy.from : copy.to;
    const bool pinned =
        host_end.allocation() != nullptr || is_registered_host_memory(host_end.row(0), copy.width);
    run_log().add_transfer({.location = {},
                            .bytes = copy.width * copy.height,
                            .to_host = copy.from.on_device(),
                            .overlaps = copy.asynchronous && pinned,
                            .stream = stream.index},
                           site);
    if (copy.asynchronous && pinned && copy.to.on_device()) {
      run_log().add_overlappable_copy({stream.index, stream.clock, copy.width * copy.height});
    }
  }
  if (waits) streams().host_waits_for(stream.clock);
  return cudaSuccess;
}

[[gnu::always_inline]] inline cudaError_t copy_call(const Copy& copy, cudaStream_t handle) {
  return stream_call(handle,
                     [&](Stream& stream, Site site) { return perform(copy, stream, site); });
}

Copy memset_of(const char* name, Rows to, int value, size_t width, size_t height, bool async) {
  return {name, to, {}, width, height, cudaMemcpyHostToDevice, async, value & 0xff};
}

Allocation* symbol_at(const void* symbol) {
  Allocation* variable = allocation_at(address_of(symbol));
  const bool is_symbol = variable != nullptr && variable->begin == address_of(symbol) &&
                         variable->space != Space::shared && variable->allocated_at == 0;
  return is_symbol ? variable : nullptr;
}

[[gnu::always_inline]] inline cudaError_t symbol_call(Copy copy, Rows Copy::* end, size_t offset,
                                                      cudaStream_t handle) {
  return stream_call(handle, [&](Stream& stream, Site site) {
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
    return perform(copy, stream, site);
  });
}

}  // namespace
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
