#include "emulator/runtime/lane_log.hpp"

#include <algorithm>

namespace emu {

static bool is_store(EventKind kind) {
  return kind == EventKind::global_store || kind == EventKind::shared_store;
}

[[gnu::noinline]] unsigned LaneLog::add_access(unsigned depth, const Access& access, EventKind kind,
                                               unsigned vector_size) {
  // One instruction moves 1, 2, 4, 8 or 16 aligned bytes. Any other struct goes word by word.
  const bool one_instruction = access.size <= 16 && std::has_single_bit(access.size) &&
                               access.address % access.size == 0 && !access.underaligned;
  const size_t piece =
      one_instruction ? access.size : (access.size > 4 && access.size % 4 == 0 ? 4 : 1);
  const bool polls = !is_plain(access.kind) && !writes(access.kind);
  unsigned instructions = 0;
  for (size_t done = 0; done < access.size; done += piece) {
    add_piece({Event::rank_of(depth, access.site, kind), access.address + done, piece, 0, 0,
               static_cast<uint64_t>(polls ? Variety::poll : access.variety)},
              is_plain(access.kind), access.underaligned ? 0 : vector_size);
    instructions += events_.back().redundant == 0;
  }
  return instructions;
}

// Code compiled without optimisation loads `v[i]` twice in `if (v[i] > t) sum += v[i]`, and a
// float4 once per member. nvcc does neither.
void LaneLog::add_piece(Event event, bool foldable, unsigned vector_size) {
  const size_t remembered = std::min<size_t>(recent_count_, recent_.size());
  for (size_t index = 0; foldable && index < remembered; ++index) {
    Event& earlier = events_[recent_[index]];
    if (earlier.kind() != event.kind()) continue;
    const uint64_t offset = uint64_t{event.address} - earlier.address;
    if (offset < earlier.size && offset + event.size <= earlier.size) {
      event.redundant = !is_store(event.kind());
    } else if (event.size < vector_size && earlier.rank != event.rank &&
               earlier.address / vector_size == event.address / vector_size) {
      earlier.vector_size = vector_size;
      event.redundant = true;
    }
    if (event.redundant) break;
  }

  // A store may change what was loaded before it, unless it only completes a vector.
  if (!foldable || (is_store(event.kind()) && !event.redundant)) forget_accesses();
  if (foldable && !event.redundant) recent_[recent_count_++ % recent_.size()] = events_.size();
  events_.push_back(event);
}

void LaneLog::drop_until(const Event* first_kept) {
  events_.erase(events_.begin(), events_.begin() + (first_kept - events_.data()));
  forget_accesses();
}

}  // namespace emu
