// What can be wrong with the arguments of a copy or a memset.
#include "base/text.hpp"
#include "emulator/api/copy.hpp"
#include "emulator/control.hpp"
#include "emulator/runtime/device_access.hpp"
#include "emulator/runtime/host_memory.hpp"

namespace emu {
namespace {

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

}  // namespace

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
  if (end.first == nullptr) {
    run_log().add({"invalid-argument",
                   Severity::error,
                   "",
                   {fmt::format("{} is given a null pointer here as its {}", copy.name,
                                is_target ? "destination" : "source"),
                    "Allocate the array first, and check that cudaMalloc succeeded."},
                   {site}});
    return false;
  }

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
          host_symbol        ? "A device variable needs cudaMemcpyToSymbol or FromSymbol."
          : copy.is_memset() ? "Pass the pointer from cudaMalloc itself, with no &."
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

}  // namespace emu
