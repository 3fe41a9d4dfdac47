// One memory instruction of a warp, and how it falls into sectors and banks.
#pragma once

#include <span>

#include "emulator/estimate/workload.hpp"
#include "emulator/runtime/lane_log.hpp"

namespace emu {

using LaneEvents = std::array<const Event*, lanes_per_warp>;

struct Request {
  unsigned lanes = 0;  // none, if the compiler would have folded it into an earlier one
  size_t size = 0;
  Variety variety = Variety::increment;  // the last that any lane has
  std::array<uint64_t, lanes_per_warp> addresses{};

  uint64_t first_address() const { return addresses[std::countr_zero(lanes)]; }
};

Request request_of(const LaneEvents& events, unsigned lanes);

// The numbers of the pieces of memory that some lanes address, in rising order and each once.
class DistinctUnits {
 public:
  DistinctUnits(const Request& request, unsigned lanes, size_t unit_size);

  const uint64_t* begin() const { return units_.data(); }
  const uint64_t* end() const { return units_.data() + count_; }
  unsigned size() const { return count_; }

 private:
  std::array<uint64_t, lanes_per_warp> units_;
  unsigned count_ = 0;
};

struct BankPasses {
  unsigned all = 0;
  unsigned conflicts = 0;  // the extra ones
};

BankPasses bank_passes_of(const Request& request, bool loads);

}  // namespace emu
