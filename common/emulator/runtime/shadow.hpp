// What the emulator remembers about each word of an allocation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <memory>
#include <new>
#include <vector>

#include "emulator/runtime/access.hpp"

namespace emu {

// Of any number of unordered readers, two are enough: the latest, and the one farthest from it in
// the hierarchy of threads. Whoever is ordered after both is ordered after those in between.
struct StampPair {
  Stamp latest;
  Stamp farthest;
};

struct History {
  Stamp write;
  StampPair atomics;
  StampPair reads;
};

// When a sector was last in the first-level cache, in the second, and written: see meter.cpp.
struct SectorUse {
  uint32_t fetched_at;
  uint32_t used_at;
  uint32_t written_at;
};

// A cell per word. Most words are touched once, so a cell is a single stamp; it can instead hold
// the index of a History, or of four cells for the word's bytes.
class Shadow {
 public:
  static constexpr size_t word_size = 4;

  explicit Shadow(size_t bytes)
      : cells_(zeroed<Stamp>(bytes / word_size + 2)),
        written_(zeroed<uint8_t>(bytes + 1)),
        bytes_in_all_(bytes) {}

  // Calls visit(cell, offset, size) for the words and bytes of a range.
  template <typename Visit>
  void for_each_cell(size_t offset, size_t size, Visit visit) {
    for (const size_t end = offset + size; offset < end;) {
      Stamp& word = cells_.get()[offset / word_size];
      const bool whole = offset % word_size == 0 && end - offset >= word_size && !word.holds_bytes;
      const size_t piece = whole ? word_size : 1;
      visit(whole ? word : bytes_of(word)[offset % word_size], offset, piece);
      offset += piece;
    }
  }

  History& history(const Stamp& cell) { return histories_[cell.time]; }

  // Calls visit(stamp) for each access that a cell remembers.
  template <typename Visit>
  void for_each_stamp(const Stamp& cell, Visit visit) {
    if (!cell.holds_history) return visit(cell);
    const History& all = history(cell);
    for (const Stamp& stamp : {all.write, all.atomics.latest, all.atomics.farthest,
                               all.reads.latest, all.reads.farthest}) {
      visit(stamp);
    }
  }

  History& expand(Stamp& cell) { return cell.holds_history ? history(cell) : new_history(cell); }

  [[gnu::noinline]] History& new_history(Stamp& cell) {
    History& expanded = histories_.emplace_back();
    if (cell.kind == AccessKind::atomic_write) {
      expanded.atomics.latest = cell;
    } else {
      (writes(cell.kind) ? expanded.write : expanded.reads.latest) = cell;
    }
    cell = {.time = static_cast<uint32_t>(histories_.size() - 1), .holds_history = true};
    return expanded;
  }

  // The chain of dependent work that a word carries: see span.hpp.
  uint64_t& span(size_t offset) {
    if (spans_ == nullptr) spans_.reset(zeroed<uint64_t>(bytes_in_all_ / word_size + 2));
    return spans_.get()[offset / word_size];
  }

  size_t sectors() const {
    return bytes_in_all_ / 32 + 4;
  }  // with those that it shares at its ends
  SectorUse& sector_use(size_t sector) {
    if (sectors_ == nullptr) sectors_.reset(zeroed<SectorUse>(sectors()));
    return sectors_.get()[sector];
  }

  uint8_t* written(size_t offset) { return written_.get() + offset; }
  void set_written(size_t offset, size_t size, bool value) {
    // With a constant size this is one store instead of a call.
    size == word_size ? std::memset(written(offset), value, word_size)
                      : std::memset(written(offset), value, size);
  }
  // One written byte is enough, since nobody writes a struct's padding.
  bool any_written(size_t offset, size_t size) {
    return *written(offset) != 0 || std::memchr(written(offset), 1, size) != nullptr;
  }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  // Pages from calloc cost nothing until they are touched.
  template <typename T>
  static T* zeroed(size_t count) {
    void* memory = std::calloc(count, sizeof(T));
    if (memory == nullptr) throw std::bad_alloc();
    return static_cast<T*>(memory);
  }

  [[gnu::noinline]] std::array<Stamp, word_size>& bytes_of(Stamp& word) {
    if (word.holds_bytes) return bytes_[word.time];
    auto& bytes = bytes_.emplace_back();
    bytes.fill(word);
    for (size_t byte = 1; word.holds_history && byte < word_size; ++byte) {
      bytes[byte].time = histories_.size();
      histories_.push_back(history(word));
    }
    word = {.time = static_cast<uint32_t>(bytes_.size() - 1), .holds_bytes = true};
    return bytes;
  }

  std::unique_ptr<Stamp, Free> cells_;
  std::unique_ptr<uint8_t, Free> written_;
  size_t bytes_in_all_;
  std::unique_ptr<uint64_t, Free> spans_;
  std::unique_ptr<SectorUse, Free> sectors_;
  std::vector<History> histories_;
  std::deque<std::array<Stamp, word_size>> bytes_;
};

}  // namespace emu
