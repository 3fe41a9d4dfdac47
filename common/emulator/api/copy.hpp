// A copy or a memset, whichever of the API's many calls asked for it.
#pragma once

#include <optional>

#include "emulator/api/api_call.hpp"
#include "emulator/api/loose_ends.hpp"

namespace emu {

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

// Whether the copy may read or write this end of it. If not, the cause has been reported.
bool check_end(const Copy& copy, const Rows& end, AccessKind kind, const CopySize& size, Site site);

// For a memset whose value does not fit a byte.
void warn_of_wide_value(const Copy& copy, Site site);

// Checks the copy, queues it, and waits as long as the API says that the host does.
cudaError_t perform(const Copy& copy, const CopySize& size, Stream& stream, Site site);

}  // namespace emu
