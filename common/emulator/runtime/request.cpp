#include "emulator/runtime/request.hpp"

#include <algorithm>

namespace emu {

// Folding is the compiler's decision, so it holds only if it holds for every lane.
Request request_of(const LaneEvents& events, unsigned lanes) {
  Request request;
  bool redundant = true;
  size_t vector_size = 16;
  for (const unsigned lane : Lanes(lanes)) {
    redundant = redundant && events[lane]->redundant;
    vector_size = std::min<size_t>(vector_size, events[lane]->vector_size);
    request.size = std::max<size_t>(request.size, events[lane]->size);
    request.variety = std::max(request.variety, events[lane]->variety());
  }
  if (redundant) return request;
  request.lanes = lanes;
  request.size = std::max(request.size, vector_size);
  for (const unsigned lane : Lanes(lanes)) {
    request.addresses[lane] = events[lane]->address & ~(request.size - 1);
  }
  return request;
}

DistinctUnits::DistinctUnits(const Request& request, unsigned lanes, size_t unit_size) {
  const int shift = std::countr_zero(unit_size);
  for (const unsigned lane : Lanes(lanes)) units_[count_++] = request.addresses[lane] >> shift;
  const auto last = units_.begin() + count_;
  if (!std::is_sorted(units_.begin(), last)) std::sort(units_.begin(), last);
  count_ = std::unique(units_.begin(), last) - units_.begin();
}

static bool pairs_up(const Request& request, unsigned partner_bit) {
  for (const unsigned lane : Lanes(request.lanes)) {
    const unsigned partner = lane ^ partner_bit;
    if ((request.lanes >> partner & 1) != 0 &&
        request.addresses[partner] != request.addresses[lane]) {
      return false;
    }
  }
  return true;
}

// The banks serve 128 bytes at a time: a warp of words, half a warp of 8-byte values or a quarter
// of 16-byte ones, and twice as many lanes if they load in pairs. Conflicts arise within a group.
BankPasses bank_passes_of(const Request& request, bool loads) {
  constexpr size_t bank_count = 32;
  constexpr size_t bank_width = 4;
  const size_t unit_size = std::max(request.size, bank_width);
  const size_t units_per_row = bank_count * bank_width / unit_size;
  const bool paired =
      loads && unit_size > bank_width && (pairs_up(request, 1) || pairs_up(request, 2));
  const size_t group_size = paired ? 2 * units_per_row : units_per_row;

  BankPasses passes;
  for (unsigned first = 0; first < lanes_per_warp; first += group_size) {
    const unsigned group = request.lanes & ((uint64_t{1} << group_size) - 1) << first;
    if (group == 0) continue;
    std::array<uint8_t, bank_count> waiting{};
    unsigned rounds = 1;
    for (const uint64_t unit : DistinctUnits(request, group, unit_size)) {
      rounds = std::max<unsigned>(rounds, ++waiting[unit & (units_per_row - 1)]);
    }
    passes.all += rounds;
    passes.conflicts += rounds - 1;
  }
  return passes;
}

}  // namespace emu
