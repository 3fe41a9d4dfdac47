// What the threads of a few blocks did, access by access. A program that is linked with the
// recorder appends each of its launches to the file that the environment names.
#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "emulator/report/report.hpp"

namespace emu::recording {

inline constexpr const char* file_variable = "EMU_RECORDING";
inline constexpr const char* block_variable = "EMU_RECORDED_BLOCK";  // else the first and the last

inline constexpr size_t most_launches = 24;
inline constexpr size_t most_actions_per_thread = 1024;
inline constexpr size_t most_actions_per_launch = size_t{1} << 19;

enum class Verb : uint8_t { read, write, atomic, shuffle, vote, warp_sync, barrier };

using Bytes = std::array<uint64_t, 4>;  // the first 32 of a value

struct Action {
  Verb verb = Verb::read;
  uint32_t site = 0;     // one instruction of the program: a key of Launch::places
  uint32_t array = 0;    // an index into Launch::arrays, if it touches memory
  uint64_t address = 0;  // for a shuffle, the lane that the value came from
  uint64_t size = 0;
  Bytes value = {};   // read, stored, left by an atomic, received or voted
  uint64_t old = 0;   // what an atomic found
  unsigned race = 0;  // counts from 1 in Launch::races

  // The lowest lane of a request holds its cost. Loads that nvcc would merge make no request.
  unsigned requests = 0;
  unsigned sectors = 0;
  unsigned bank_conflicts = 0;
};

struct Array {
  std::string name;
  bool shared = false;
  uint64_t begin = 0;
  uint64_t element_size = 0;  // 0 if it is not known
  uint64_t row_length = 0;    // of an array of arrays
  uint32_t allocated_at = 0;
  bool holds_integers = false;  // not recorded: for the reader to work out
};

struct Block {
  uint64_t index = 0;
  bool cut_short = false;                    // by one of the limits above
  std::vector<std::vector<Action>> threads;  // each has all of the block's barriers among its own
};

struct Racer {
  std::string who;  // "thread 3 of block 0"
  Verb verb = Verb::read;
  uint32_t site = 0;
};

struct Race {
  std::string cell;  // "tile[64]"
  bool harmless = false;
  Racer earlier;
  Racer later;
};

struct Launch {
  std::string kernel;
  uint64_t block_count = 0;
  uint64_t block_size = 0;
  std::map<uint32_t, Location> places;
  std::vector<Array> arrays;
  std::vector<Race> races;
  std::vector<Block> blocks;  // those asked for, and those with a race
};

void write(std::ostream& out, Launch launch);

// Up to the first launch that is not whole.
std::vector<Launch> read(std::istream& in);

}  // namespace emu::recording
