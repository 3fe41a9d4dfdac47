#pragma once

#include <array>
#include <vector>

#include "emulator/runtime/access.hpp"

namespace emu {

enum class EventKind : uint8_t {
  basic_block,
  global_load,
  global_store,
  global_atomic,
  shared_load,
  shared_store,
  shared_atomic,
  constant_load,
  shuffle,
  other_warp_operation,
  matrix_product,
  fence,
  excused_branch
};

struct Event {
  // Deeper calls first, then lower addresses: the order in which a warp's lanes come together.
  uint64_t rank;
  // Of the access or the basic block; or which warp operation; or how many products.
  uint64_t address : 48;
  uint64_t size : 5;
  uint64_t vector_size : 5;  // if later events took other members of the same vector
  uint64_t redundant : 1;    // an optimising compiler would have folded it into an earlier one
  uint64_t variety_bits : 3;

  static uint64_t rank_of(unsigned depth, Site site, EventKind kind) {
    return uint64_t{0xffff - depth} << 40 | uint64_t{site} << 8 | static_cast<uint8_t>(kind);
  }
  Site site() const { return rank >> 8; }
  EventKind kind() const { return static_cast<EventKind>(rank & 0xff); }
  Variety variety() const { return static_cast<Variety>(variety_bits); }
};

// What one lane did. Lanes run one after another here, and their logs are laid side by side
// afterwards to see what a warp would have done at once.
class LaneLog {
 public:
  void add(uint64_t rank, uint64_t address) { events_.push_back({rank, address, 0, 0, 0, 0}); }
  // Gives the number of instructions that the access takes.
  unsigned add_access(unsigned depth, const Access& access, EventKind kind, unsigned vector_size);
  // The lane is in this basic block only because it is the first to reach a static variable, which
  // on a GPU takes no branch.
  void excuse_last_branch() {
    if (events_.empty()) return;
    events_.back().rank += static_cast<uint8_t>(EventKind::excused_branch) -
                           static_cast<uint8_t>(events_.back().kind());
  }
  // After a barrier or fence, a compiler has to load again.
  void forget_accesses() { recent_count_ = 0; }

  const Event* begin() const { return events_.data(); }
  const Event* end() const { return events_.data() + events_.size(); }
  size_t size() const { return events_.size(); }
  void drop_until(const Event* first_kept);

 private:
  void add_piece(Event event, bool foldable, unsigned vector_size);

  std::vector<Event> events_;
  std::array<uint32_t, 8> recent_{};  // indices of the accesses that a new one may fold into
  unsigned recent_count_ = 0;
};

}  // namespace emu
