#include "commands/trace/cells.hpp"

#include <set>

#include "base/text.hpp"
#include "commands/trace/values.hpp"

namespace course {
namespace {

using recording::Action;
using recording::Verb;

constexpr uint64_t sector_size = 32;
constexpr uint64_t bank_width = 4;
constexpr uint64_t bank_count = 32;

struct Row {
  enum class Kind : uint8_t { heading, cell, untouched, gap };

  Kind kind;
  std::string index = {};  // or the words of a heading
  std::string value = {};
  std::string tag = {};  // its bank or its sector
  bool queues = false;   // for its bank
  bool races = false;
  std::vector<Deed> deeds = {};
};

using Cells = std::map<uint64_t, std::vector<Deed>>;  // by address

uint64_t bank_of(uint64_t address) { return address / bank_width % bank_count; }

// In elements. An array of bytes that is used for wider values, as scratch memory is, has none.
uint64_t unit_of(const recording::Array& array, uint64_t size) {
  return array.element_size > 1 ? array.element_size : size;
}

std::string index_text(const recording::Array& array, uint64_t address, uint64_t size) {
  const uint64_t unit = array.element_size == 1 ? 1 : unit_of(array, size);
  const uint64_t first = (address - array.begin) / unit;
  if (array.row_length != 0)
    return fmt::format("{},{}", first / array.row_length, first % array.row_length);
  if (size < unit) return fmt::format("{}+{}", first, (address - array.begin) % unit);
  return size > unit ? fmt::format("{}-{}", first, first + size / unit - 1) : fmt::to_string(first);
}

std::string contents_of(const std::vector<Deed>& deeds, const recording::Array& array) {
  const auto show = [&](const Action& action) {
    return value_text(action.value, action.size, array);
  };
  const Action& first = *deeds.front().action;
  if (first.verb != Verb::atomic) return show(*deeds.back().action);
  return value_text({first.old}, first.size, array) + " > " + show(*deeds.back().action);
}

// The addresses that share a bank with another one in an instruction that was found to conflict.
std::set<uint64_t> queueing_addresses(const Cells& cells) {
  std::set<uint32_t> conflicting_sites;
  std::map<std::pair<uint32_t, uint64_t>, std::set<uint64_t>> words_by_bank;
  for (const auto& [address, deeds] : cells) {
    for (const auto& [thread, action] : deeds) {
      if (action->bank_conflicts != 0) conflicting_sites.insert(action->site);
      words_by_bank[{action->site, bank_of(address)}].insert(address / bank_width);
    }
  }
  std::set<uint64_t> queueing;
  for (const auto& [address, deeds] : cells) {
    for (const auto& [thread, action] : deeds) {
      if (conflicting_sites.contains(action->site) &&
          words_by_bank[{action->site, bank_of(address)}].size() > 1) {
        queueing.insert(address);
      }
    }
  }
  return queueing;
}

void add_array(std::vector<Row>& rows, const recording::Launch& launch,
               const recording::Array& array, const Cells& cells) {
  const uint64_t size = cells.begin()->second.front().action->size;
  const bool by_bytes = array.element_size == 1 && size > 1;
  rows.push_back({Row::Kind::heading, fmt::format("{}{}{}", name_of(launch, array),
                                                  array.shared ? " (shared" : " (global",
                                                  by_bytes ? ", by byte)" : ")")});
  // Cells that are stepped over are worth seeing, if there are few.
  const bool compact = cells.rbegin()->first - cells.begin()->first < warp_size * size;
  const std::set<uint64_t> queueing = queueing_addresses(cells);
  uint64_t next = cells.begin()->first;
  uint64_t last_sector = 0;
  unsigned sectors = 0;
  for (const auto& [address, deeds] : cells) {
    for (; compact && next + size <= address; next += size) {
      rows.push_back({Row::Kind::untouched, index_text(array, next, size)});
    }
    if (address > next) rows.push_back({Row::Kind::gap});
    next = address + deeds.front().action->size;

    Row row{Row::Kind::cell, index_text(array, address, next - address), contents_of(deeds, array)};
    row.deeds = deeds;
    row.queues = queueing.contains(address);
    row.races = std::ranges::any_of(deeds, [](const Deed& deed) { return deed.action->race; });
    if (array.shared) {
      row.tag = fmt::format("b{}{}", bank_of(address), row.queues ? "!" : "");
    } else if (std::exchange(last_sector, address / sector_size) != address / sector_size) {
      row.tag = fmt::format("s{}", ++sectors);
    }
    rows.push_back(std::move(row));
  }

  // Where nearly every cell stands alone, the indices say so already.
  const auto is_gap = [](const Row& row) { return row.kind == Row::Kind::gap; };
  if (std::ranges::count_if(rows, is_gap) > 3) std::erase_if(rows, is_gap);
}

std::vector<Row> rows_of(const recording::Launch& launch, const Moment& moment, Side side) {
  std::map<uint32_t, Cells> arrays;
  Cells lanes;
  for (const Deed& deed : moment.deeds) {
    const Verb verb = deed.action->verb;
    const bool reads = verb == Verb::read || verb == Verb::shuffle;
    if (verb > Verb::vote || reads != (side == Side::read)) continue;
    (verb <= Verb::atomic ? arrays[deed.action->array] : lanes)[deed.action->address].push_back(
        deed);
  }

  std::vector<Row> rows;
  for (const auto& [array, cells] : arrays) add_array(rows, launch, launch.arrays[array], cells);
  if (lanes.empty()) return rows;
  rows.push_back({Row::Kind::heading, side == Side::read ? "register of lane" : "vote of lane"});
  for (uint64_t lane = 0; lane <= lanes.rbegin()->first; ++lane) {
    Row& row = rows.emplace_back(Row{Row::Kind::untouched, fmt::to_string(lane)});
    if (!lanes.contains(lane)) continue;
    row.kind = Row::Kind::cell;
    row.deeds = lanes[lane];
    row.value = contents_of(row.deeds, {});
  }
  return rows;
}

}  // namespace

CellColumn draw_cells(const recording::Launch& launch, const Moment& moment, Side side) {
  std::vector<Row> rows = rows_of(launch, moment, side);
  if (rows.empty()) return {};
  int heading_width = 0, index_width = 0, value_width = 3 * letter_width, tag_width = 0;
  const auto widen = [](int& width, const std::string& words) {
    width = std::max(width, static_cast<int>(words.size()) * letter_width + 6);
  };
  for (Row& row : rows) {
    if (row.races) row.tag = "RACE";
    widen(row.kind == Row::Kind::heading ? heading_width : index_width, row.index);
    widen(value_width, row.value);
    widen(tag_width, row.tag);
  }

  // The values face the lanes, and the two sides mirror each other.
  CellColumn column;
  Drawing& drawing = column.drawing;
  drawing.width = std::max(heading_width, tag_width + index_width + value_width);
  const bool left = side == Side::read;
  const int value_x = left ? drawing.width - value_width : 0;
  const int index_end = left ? value_x - 4 : value_width + index_width - 2;
  const int tag_x = left ? value_x - index_width - tag_width : value_width + index_width + 6;
  for (const Row& row : rows) {
    const int y = std::exchange(drawing.height, drawing.height + row_height);
    const int baseline = y + 12;
    if (row.kind == Row::Kind::heading) {
      drawing.label(left ? drawing.width : 0, baseline - 1, row.index,
                    left ? "strong end" : "strong");
    } else if (row.kind == Row::Kind::gap) {
      drawing.label(value_x + value_width / 2, baseline - 3, "...", "faint middle");
    } else {
      const char* touched = row.races ? "raced" : left ? "read" : "write";
      drawing.box(value_x, y + 1, value_width, row_height - 2,
                  row.kind == Row::Kind::cell ? touched : "untouched");
      drawing.label(value_x + value_width - 3, baseline, row.value, "end");
      drawing.label(index_end, baseline, row.index, "end");
      drawing.label(tag_x, baseline, row.tag, row.races || row.queues ? "alarm" : "faint");
      if (row.tag.starts_with('s')) {
        drawing.line(left ? tag_x : value_width, y, left ? value_x : tag_x + tag_width - 6, y,
                     "rule");
      }
    }
    for (const Deed& deed : row.deeds) {
      column.links.push_back({deed.thread, y + row_height / 2, deed.action->race != 0});
    }
  }
  return column;
}

}  // namespace course
