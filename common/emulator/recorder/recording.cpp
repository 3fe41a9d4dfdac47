// The file holds each field in turn, with spaces between. One list of fields serves both ways.
#include "emulator/recorder/recording.hpp"

#include <iomanip>
#include <istream>
#include <ostream>

namespace emu::recording {
namespace {

template <typename Value>
concept Scalar = std::is_integral_v<Value> || std::is_enum_v<Value>;

void transfer(std::ostream& out, Scalar auto& value) { out << static_cast<uint64_t>(value) << ' '; }
void transfer(std::ostream& out, std::string& value) { out << std::quoted(value) << ' '; }
void transfer(std::istream& in, std::string& value) { in >> std::quoted(value); }

template <Scalar Value>
void transfer(std::istream& in, Value& value) {
  uint64_t number = 0;
  in >> number;
  value = static_cast<Value>(number);
}

template <typename Stream>
struct Fields {
  void all(auto&... fields) { (one(fields), ...); }

  void one(Scalar auto& value) { transfer(stream, value); }
  void one(std::string& value) { transfer(stream, value); }

  template <typename Item>
  void one(std::vector<Item>& items) {
    size_t count = items.size();
    one(count);
    items.resize(count);
    for (Item& item : items) one(item);
  }

  void one(std::map<uint32_t, Location>& places) {
    std::vector<std::pair<uint32_t, Location>> list(places.begin(), places.end());
    one(list);
    places = {list.begin(), list.end()};
  }
  void one(std::pair<uint32_t, Location>& it) { all(it.first, it.second.file, it.second.line); }

  void one(Bytes& it) { all(it[0], it[1], it[2], it[3]); }
  void one(Action& it) {
    all(it.verb, it.site, it.array, it.address, it.size, it.value, it.old, it.race, it.requests,
        it.sectors, it.bank_conflicts);
  }
  void one(Array& it) {
    all(it.name, it.shared, it.begin, it.element_size, it.row_length, it.allocated_at);
  }
  void one(Block& it) { all(it.index, it.cut_short, it.threads); }
  void one(Racer& it) { all(it.who, it.verb, it.site); }
  void one(Race& it) { all(it.cell, it.harmless, it.earlier, it.later); }
  void one(Launch& it) {
    all(it.kernel, it.block_count, it.block_size, it.places, it.arrays, it.races, it.blocks);
  }

  Stream& stream;
};

}  // namespace

void write(std::ostream& out, Launch launch) { Fields<std::ostream>{out}.one(launch); }

std::vector<Launch> read(std::istream& in) {
  for (std::vector<Launch> launches;;) {
    Launch launch;
    Fields<std::istream>{in}.one(launch);
    if (!in) return launches;
    launches.push_back(std::move(launch));
  }
}

}  // namespace emu::recording
