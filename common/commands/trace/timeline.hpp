// Lays the threads of a block side by side: what they did at the same turn of the same line.
#pragma once

#include "emulator/recorder/recording.hpp"

namespace course {

namespace recording = emu::recording;

constexpr unsigned warp_size = 32;

struct Deed {
  unsigned thread;
  const recording::Action* action;
};

// One pass of the block through one source line, or a barrier.
struct Moment {
  emu::Location place;
  bool is_barrier = false;
  unsigned turns = 1;  // of a loop that few threads run, if they are shown together
  std::vector<Deed> deeds;

  // The deeds of threads from `first` up to `last`, which is left out.
  Moment of_threads(unsigned first, unsigned last) const;
  std::vector<bool> working_threads(size_t block_size) const;
  bool has_race() const;
};

std::vector<Moment> timeline_of(const recording::Launch& launch, const recording::Block& block);

// Such as "reads tile: 2 requests, 1 bank conflict", for each thing that is done.
std::vector<std::string> costs_of(const recording::Launch& launch, const Moment& moment);

std::string name_of(const recording::Launch& launch, const recording::Array& array);

}  // namespace course
