#include "emulator/runtime/shadow.hpp"

#include <doctest/doctest.h>

#include <string>

namespace emu::test {
namespace {

// The pieces in which a range is visited, each as "OFFSET+SIZE".
std::string pieces_of(Shadow& shadow, size_t offset, size_t size) {
  std::string pieces;
  shadow.for_each_cell(offset, size, [&](Stamp&, size_t start, size_t length) {
    pieces += (pieces.empty() ? "" : " ") + std::to_string(start) + '+' + std::to_string(length);
  });
  return pieces;
}

Stamp& cell_at(Shadow& shadow, size_t offset, size_t size) {
  Stamp* found = nullptr;
  shadow.for_each_cell(offset, size, [&](Stamp& cell, size_t, size_t) { found = &cell; });
  return *found;
}

}  // namespace

TEST_CASE("whole words have a cell each, and parts of words a cell for each byte") {
  Shadow shadow(32);
  CHECK(pieces_of(shadow, 0, 16) == "0+4 4+4 8+4 12+4");
  CHECK(pieces_of(shadow, 2, 7) == "2+1 3+1 4+4 8+1");
  CHECK(pieces_of(shadow, 16, 0) == "");
}

TEST_CASE("a word that was split stays split, and its neighbours do not") {
  Shadow shadow(32);
  CHECK(pieces_of(shadow, 5, 1) == "5+1");
  CHECK(pieces_of(shadow, 0, 12) == "0+4 4+1 5+1 6+1 7+1 8+4");
}

TEST_CASE("an array that starts and ends inside a word has cells for all of its bytes") {
  Shadow shadow(6);  // at offsets 3 to 8
  cell_at(shadow, 8, 1).block = 7;
  CHECK(pieces_of(shadow, 3, 6) == "3+1 4+4 8+1");
  CHECK(cell_at(shadow, 8, 1).block == 7);
}

TEST_CASE("each byte inherits the word's stamp, and then goes its own way") {
  Shadow shadow(8);
  cell_at(shadow, 4, 4) = {.block = 3, .thread = 9, .kind = AccessKind::write};
  cell_at(shadow, 5, 1).thread = 10;
  for (const size_t byte : {4, 6, 7}) CHECK(cell_at(shadow, byte, 1).thread == 9);
  CHECK(cell_at(shadow, 5, 1).thread == 10);
  CHECK(cell_at(shadow, 3, 1).block == 0);
}

TEST_CASE("a stamp that expands to a history is filed by its kind") {
  using enum AccessKind;
  for (const AccessKind kind :
       {read, volatile_read, atomic_read, write, volatile_write, atomic_write}) {
    CAPTURE(static_cast<int>(kind));
    Shadow shadow(4);
    Stamp& cell = cell_at(shadow, 0, 4) = {.block = 3, .time = 40, .kind = kind};
    const History& history = shadow.expand(cell);
    CHECK(static_cast<bool>(cell.holds_history));
    CHECK(history.write.time == (kind == write || kind == volatile_write ? 40 : 0));
    CHECK(history.atomics.latest.time == (kind == atomic_write ? 40 : 0));
    CHECK(history.reads.latest.time == (writes(kind) ? 0 : 40));
    CHECK(&shadow.expand(cell) == &history);
  }
}

TEST_CASE("the bytes of a word get a copy of its history each") {
  Shadow shadow(8);
  shadow.expand(cell_at(shadow, 0, 4)).write.block = 1;
  shadow.expand(cell_at(shadow, 4, 4)).write.block = 2;
  for (uint32_t byte = 4; byte < 8; ++byte) {
    shadow.history(cell_at(shadow, byte, 1)).reads.latest.block = byte;
  }
  for (uint32_t byte = 4; byte < 8; ++byte) {
    const History& history = shadow.history(cell_at(shadow, byte, 1));
    CHECK(history.write.block == 2);
    CHECK(history.reads.latest.block == byte);
  }
  CHECK(shadow.history(cell_at(shadow, 0, 4)).reads.latest.block == 0);
}

TEST_CASE("a range counts as written if any of its bytes is") {
  Shadow shadow(16);
  CHECK_FALSE(shadow.any_written(0, 16));
  shadow.set_written(4, 4, true);
  shadow.set_written(13, 1, true);
  CHECK(shadow.any_written(7, 1));
  CHECK(shadow.any_written(12, 4));
  CHECK_FALSE(shadow.any_written(0, 4));
  CHECK_FALSE(shadow.any_written(8, 5));

  shadow.set_written(4, 3, false);
  CHECK_FALSE(shadow.any_written(0, 7));
  CHECK(shadow.any_written(0, 8));
}

}  // namespace emu::test
