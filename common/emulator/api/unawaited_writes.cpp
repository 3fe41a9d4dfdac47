// Uploads from pageable memory, and allocations in a stream. Nearly all later work waits for them,
// so they enter the shadow only when some work does not.
#include "emulator/api/api_call.hpp"
#include "emulator/control.hpp"

namespace emu {
namespace {

struct UnawaitedWrite {
  Stamp stamp;
  uintptr_t address;
  size_t bytes;
};

std::vector<UnawaitedWrite>& unawaited_writes() {
  static auto& all = *new std::vector<UnawaitedWrite>;
  return all;
}

void enter_into_shadow(const UnawaitedWrite& write) {
  const Allocation& array = *allocation_at(write.address);
  Shadow& shadow = *array.shadow;
  shadow.for_each_cell(array.shadow_offset(write.address), write.bytes,
                       [&](Stamp& cell, size_t, size_t) {
                         if (!cell.holds_history && cell.block < write.stamp.block) {
                           cell = write.stamp;
                         } else if (cell.holds_history || !writes(cell.kind)) {
                           Stamp& last = shadow.expand(cell).write;
                           if (last.block < write.stamp.block) last = write.stamp;
                         }
                       });
}

}  // namespace

void note_unawaited_write(const Operation& operation, uintptr_t address, size_t bytes, Site site) {
  if (options().fast) return;
  unawaited_writes().push_back(
      {{.block = operation.first_block, .site = site, .kind = AccessKind::write}, address, bytes});
}

Streams::Started start_operation(Stream& stream, const char* name, uint64_t blocks) {
  const Streams::Started started = streams().start(stream, name, blocks);
  timeline().host_calls();
  std::erase_if(unawaited_writes(), [&](const UnawaitedWrite& write) {
    if (streams().host_past().includes(write.stamp.block) ||
        !allocation_at(write.address)->contains(write.address, write.bytes)) {
      return true;
    }
    if (started.past.includes(write.stamp.block)) return false;
    enter_into_shadow(write);
    return true;
  });
  return started;
}

}  // namespace emu
