// cudaMemcpy and cudaMemset in all their forms.
#include "base/text.hpp"
#include "emulator/api/graphs.hpp"
#include "emulator/api/loose_ends.hpp"
#include "emulator/control.hpp"
#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/host_memory.hpp"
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
  std::optional<int> fill = {};  // a memset's value
  size_t fill_size = 1;          // only a graph's memset has wider elements

  bool is_memset() const { return fill.has_value(); }
};

constinit thread_local CopySize next_copy_size;

bool fits_host_memory(const Copy& copy, const Access& access, size_t known_extent) {
  const size_t extent = std::min(known_extent, extent_from(access.address));
  if (access.size <= extent) return true;
  run_log().add({"out-of-bounds",
                 Severity::error,
                 "",
                 {fmt::format("{} {} {} bytes of the host's memory here", copy.name,
                              writes(access.kind) ? "writes" : "reads", access.size),
                  fmt::format("the host's array ends after {} bytes", extent),
                  "Both ends must be as long as the copy."},
                 {access.site}});
  return false;
}

// 0x7f7f7f7f does what it seems to do.
void warn_of_wide_value(const Copy& copy, Site site) {
  const int value = *copy.fill;
  unsigned rest = value;
  while (rest != 0 && (rest & 0xff) == (value & 0xff)) rest >>= 8;
  if (rest == 0 || (value >= INT8_MIN && value < 0)) return;
  const Allocation* array = copy.to.allocation();
  run_log().add({"invalid-copy",
                 Severity::warning,
                 array != nullptr ? array->name : "",
                 {fmt::format("{} is given the value {} here, and sets each byte to {}", copy.name,
                              value, value & 0xff),
                  "A memset fills bytes, and its value comes before its size. Fill wider elements "
                  "with a kernel."},
                 {site}});
}

bool check_end(const Copy& copy, const Rows& end, AccessKind kind, const CopySize& size,
               Site site) {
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
  const bool on_host = !in_arena(access.address) && !is_registered_host_memory(access.address, 1);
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
  if (!in_arena(access.address)) {
    return options().fast ||
           fits_host_memory(copy, access, is_target ? size.to_extent : size.from_extent);
  }
  if (allocation != nullptr && allocation->contains(access.address, access.size)) {
    if (end.on_device()) note_copied(*allocation, access, copy.name, size.spelling);
    return true;
  }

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
void copy_row(const Copy& copy, size_t row, Site site) {
  const uintptr_t to = copy.to.row(row);
  const uintptr_t from = copy.from.row(row);
  if (copy.is_memset()) {
    std::memset(reinterpret_cast<void*>(to), *copy.fill, copy.width);
    for (size_t done = 0; copy.fill_size > 1 && done < copy.width; done += copy.fill_size) {
      std::memcpy(reinterpret_cast<void*>(to + done), &*copy.fill, copy.fill_size);
    }
  } else {
    std::memmove(reinterpret_cast<void*>(to), reinterpret_cast<const void*>(from), copy.width);
  }
  if (options().fast) return;
  Allocation* target = copy.to.allocation();
  const Allocation* source = copy.from.allocation();
  if (source != nullptr && !copy.to.on_device())
    note_download(to, *source, from, copy.width, copy.name, site);
  if (target == nullptr) return;
  uint8_t* written = target->shadow->written(target->shadow_offset(to));
  if (source == nullptr || source->host_accessible()) {
    std::memset(written, 1, copy.width);
  } else {
    std::memmove(written, source->shadow->written(source->shadow_offset(from)), copy.width);
    if (!source->garbage_causes.empty()) target->garbage_causes = source->garbage_causes;
  }
  if (to == target->begin && copy.height == 1 && copy.width < target->size) {
    target->short_copy = {copy.name, copy.width, site};
  } else {
    target->short_copy = {};
  }
}

// What the host waits for, by "API synchronization behavior" in the manual of the runtime API.
enum class Wait : uint8_t { for_nothing, for_earlier_work, for_the_copy };

Wait wait_of(const Copy& copy) {
  const Allocation* target = copy.to.allocation();
  if (target == nullptr || (!copy.is_memset() && !copy.to.on_device() && !copy.from.on_device()))
    return Wait::for_the_copy;
  if (copy.asynchronous) return Wait::for_nothing;
  if (target->host_accessible()) return Wait::for_the_copy;
  if (copy.is_memset() || copy.from.on_device()) return Wait::for_nothing;
  const bool is_pinned =
      copy.from.allocation() != nullptr || is_registered_host_memory(copy.from.row(0), 1);
  return is_pinned || copy.height > 1 ? Wait::for_the_copy : Wait::for_earlier_work;
}

void carry_out(const Copy& copy, const Streams::Started& started, Wait wait, Site site) {
  const uint32_t block = started.operation.first_block;
  const bool alone = wait != Wait::for_nothing && started.past.all_below == block;
  for (const Rows& end : {copy.from, copy.to}) {
    if (end.allocation() != nullptr && end.allocation()->freed) return;  // while it was queued
  }
  for (size_t row = 0; row < copy.height; ++row) {
    for (const auto& [end, kind] :
         {std::pair(copy.from, AccessKind::read), std::pair(copy.to, AccessKind::write)}) {
      if (alone || options().fast || end.allocation() == nullptr) continue;
      check_against_streams(*end.allocation(), {end.row(row), copy.width, kind, site}, started.past,
                            {.block = block, .site = site, .kind = kind},
                            wait == Wait::for_nothing);
    }
    copy_row(copy, row, site);
  }
}

void enqueue(Copy copy, const Streams::Started& started, Wait wait, Site site) {
  // Pageable memory is read before the call returns.
  std::shared_ptr<std::vector<char>> staged;
  if (!copy.is_memset() && copy.from.allocation() == nullptr &&
      work_queue().holds_up(started.operation)) {
    const auto* first = static_cast<const char*>(copy.from.first);
    staged = std::make_shared<std::vector<char>>(
        first, first + copy.from.pitch * (copy.height - 1) + copy.width);
    copy.from.first = staged->data();
  }
  work_queue().add(started.operation, [copy, started, wait, site, staged] {
    if (errors.pending == cudaSuccess) carry_out(copy, started, wait, site);
    return true;
  });
}

Route route_of(const Copy& copy) {
  if (copy.to.on_device() && (copy.is_memset() || copy.from.on_device())) return Route::on_device;
  const Rows& host_end = copy.to.on_device() ? copy.from : copy.to;
  return host_end.allocation() != nullptr || is_registered_host_memory(host_end.row(0), copy.width)
             ? Route::pinned
             : Route::pageable;
}

// Gives the copy's estimated time.
double add_to_timeline(const Copy& copy, const Operation& operation) {
  if (!options().count) return 0;
  const Route route = route_of(copy);
  const bool reads_and_writes = route == Route::on_device && !copy.is_memset();
  const uint64_t bytes = copy.width * copy.height * (reads_and_writes ? 2 : 1);
  const double microseconds = copy_microseconds(static_cast<double>(bytes), route, chosen_card());
  const Engine engine = route == Route::on_device ? Engine::kernels
                        : copy.to.on_device()     ? Engine::to_device
                                                  : Engine::to_host;
  timeline().set_work(operation,
                      {.engine = engine,
                       .estimate_us = microseconds,
                       .bytes = bytes,
                       .pinned = route == Route::pinned},
                      microseconds - copy_microseconds(0, route, chosen_card()));
  // The host itself passes pageable memory through a buffer.
  if (route == Route::pageable) timeline().host_works(microseconds - chosen_card().copy_us);
  return microseconds;
}

cudaError_t perform(const Copy& copy, const CopySize& size, Stream& stream, Site site) {
  if (copy.is_memset() && copy.fill_size == 1) warn_of_wide_value(copy, site);
  if (static_cast<unsigned>(copy.kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
  if (copy.width == 0 || copy.height == 0) return cudaSuccess;
  if (copy.width > copy.to.pitch || (!copy.is_memset() && copy.width > copy.from.pitch)) {
    return cudaErrorInvalidPitchValue;
  }
  if (!check_end(copy, copy.to, AccessKind::write, size, site) ||
      (!copy.is_memset() && !check_end(copy, copy.from, AccessKind::read, size, site))) {
    return cudaErrorInvalidValue;
  }

  const Wait wait = wait_of(copy);
  if (wait != Wait::for_nothing) {
    streams().catch_up(stream);
    streams().host_waits_for(stream.clock);
    notice_device();
  }
  if (errors.pending != cudaSuccess) return cudaSuccess;

  const Streams::Started started = start_operation(stream, copy.name, 1);
  const double microseconds = add_to_timeline(copy, started.operation);
  enqueue(copy, started, wait, site);
  if (wait == Wait::for_earlier_work) {
    started.operation.is_staged = true;
    note_unawaited_write(started.operation, copy.to.row(0), copy.width, site);
  }
  if (!copy.is_memset() && copy.to.on_device() != copy.from.on_device()) {
    const bool pinned = route_of(copy) == Route::pinned;
    run_log().add_transfer({.location = {},
                            .bytes = copy.width * copy.height,
                            .to_host = copy.from.on_device(),
                            .overlaps = copy.asynchronous && pinned,
                            .stream = stream.index,
                            .estimate_us = microseconds},
                           site);
    if (copy.asynchronous && pinned && copy.to.on_device()) {
      run_log().add_overlappable_copy({stream.index, stream.clock, copy.width * copy.height});
    }
  }
  if (wait == Wait::for_the_copy) streams().host_waits_for(stream.clock);
  return cudaSuccess;
}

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
