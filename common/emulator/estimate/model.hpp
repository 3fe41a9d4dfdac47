// From a workload and a card to a time. docs/estimates.md explains the model and gives its errors.
#pragma once

#include "emulator/estimate/card.hpp"
#include "emulator/estimate/workload.hpp"

namespace emu {

// What can limit a launch.
enum class Bound : uint8_t {
  launch,
  latency,
  memory,
  l2,
  l1,
  shared_memory,
  instructions,
  tensor_cores,
  atomics,
  host_link
};

inline constexpr std::array bound_names = {
    "launch",        "latency",      "memory",       "l2",      "l1",
    "shared_memory", "instructions", "tensor_cores", "atomics", "host_link"};

constexpr const char* name_of(Bound bound) { return bound_names[static_cast<size_t>(bound)]; }

// Completes "It is limited by ...".
const char* meaning_of(Bound bound);

// The microseconds that each limit alone would take.
struct Limits {
  std::array<double, bound_names.size()> values{};

  double& operator[](Bound bound) { return values[static_cast<size_t>(bound)]; }
  double operator[](Bound bound) const { return values[static_cast<size_t>(bound)]; }
  Bound largest() const;
};

struct Occupancy {
  double blocks = 0;  // that a multiprocessor has room for
  const char* limited_by = "";
  double share = 0;  // of the card's threads that the launch fills
  double waves = 0;
};

struct Estimate {
  double microseconds = 0;
  double busy_microseconds = 0;  // for which no other kernel could use the card
  Limits limits;
  Occupancy occupancy;
};

Estimate estimate(const Workload& workload, const Card& card);

// For a part of a launch, such as one line's, spread evenly over the card.
Limits limits_of(const Demands& demands, const Card& card);

// How long a warp takes for its waits.
double waiting_cycles(const Demands& demands, const Card& card);

enum class Route : uint8_t { on_device, pinned, pageable };

// `bytes` are all that are read and written on the device.
double copy_microseconds(double bytes, Route route, const Card& card);

}  // namespace emu
