#include "emulator/api/copy.hpp"

#include "emulator/control.hpp"
#include "emulator/runtime/host_memory.hpp"
#include "emulator/runtime/races.hpp"

namespace emu {
namespace {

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

}  // namespace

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

}  // namespace emu
