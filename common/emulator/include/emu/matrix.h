// What the tensor cores do for a warp: mma.sync, ldmatrix and their kin. WMMA is built on them.
//
// A matrix is cut into tiles of 8 rows, and a lane holds a piece of each tile: of row lane / 4 for
// the first factor and the sums, and of that column for the second factor.
#pragma once

#include "primitives.h"

namespace emu {

enum class Element : uint8_t { f16, bf16, tf32, f32, f64, s8, u8, s32 };

constexpr unsigned size_of(Element element) {
  return element <= Element::bf16                           ? 2
         : element == Element::f64                          ? 8
         : element == Element::s8 || element == Element::u8 ? 1
                                                            : 4;
}

// Where in its matrix an element of a lane lies.
struct Cell {
  unsigned row;
  unsigned column;
};

// A piece is `run` neighbours in a row. The tiles go down first, then across.
constexpr Cell cell_of(unsigned rows, unsigned run, unsigned lane, unsigned index) {
  const unsigned tile = index / run;
  return {tile % (rows / 8) * 8 + lane / 4, (tile / (rows / 8) * 4 + lane % 4) * run + index % run};
}

// A factor's piece is one register.
constexpr unsigned run_of(Element factor) {
  return factor == Element::f64 ? 1 : 4 / size_of(factor);
}

// d = a * b + c, where a has m rows and k columns, and b is held transposed, with n rows.
struct MatrixProduct {
  unsigned m, n, k;
  Element d, a, b, c;
  bool saturates = false;

  constexpr unsigned bytes_per_lane(unsigned cells, Element element) const {
    return cells / 32 * size_of(element);
  }
  friend bool operator==(const MatrixProduct&, const MatrixProduct&) = default;
};

// `factors[word][lane]` is what each lane holds of a and then of b, eight bytes at a time.
using GatheredFactors = uint64_t[6][32];
void multiply_for_lane(const MatrixProduct& product, unsigned lane, const GatheredFactors& factors,
                       const void* c, void* d) noexcept;

// Compiled without hooks: the steps of a loop here would make many products look like an endless
// one.
void copy_lanes(const uint64_t* gathered, uint64_t* by_lane) noexcept;

[[gnu::no_sanitize_thread]] inline void gather_word(uint64_t word, uint64_t* by_lane) {
  copy_lanes(warp_gather(WarpOperation::matrix, ~0u, word).values, by_lane);
}

// Byte by byte, the hooks would not see that a fragment was never set.
inline void copy_words(void* to, const void* from, unsigned bytes) {
  for (unsigned word = 0; word < bytes / 4; ++word) {
    static_cast<uint32_t*>(to)[word] = static_cast<const uint32_t*>(from)[word];
  }
}

inline void multiply_add(const MatrixProduct& product, void* d, const void* a, const void* b,
                         const void* c) {
  const unsigned a_bytes = product.bytes_per_lane(product.m * product.k, product.a);
  const unsigned b_bytes = product.bytes_per_lane(product.n * product.k, product.b);
  uint64_t own[6] = {};
  uint64_t sums[4];
  copy_words(own, a, a_bytes);
  copy_words(reinterpret_cast<char*>(own) + a_bytes, b, b_bytes);
  copy_words(sums, c, product.bytes_per_lane(product.m * product.n, product.c));
  GatheredFactors factors;
  for (unsigned word = 0; word * 8 < a_bytes + b_bytes; ++word)
    gather_word(own[word], factors[word]);
  multiply_for_lane(product, lane_index(), factors, sums, d);
}

// Sixteen bytes, which a lane moves in one instruction.
struct alignas(16) TileRow {
  uint64_t halves[2];
};

// Lane 8 * t + r gives the address of row r of tile t. Each lane gets its piece of every tile.
inline void load_tiles(unsigned tiles, bool transposed, const void* row, uint32_t* pieces) {
  const unsigned lane = lane_index();
  TileRow own{};
  if (lane < 8 * tiles) own = *static_cast<const TileRow*>(row);
  uint64_t rows[2][32];
  gather_word(own.halves[0], rows[0]);
  gather_word(own.halves[1], rows[1]);
  for (unsigned tile = 0; tile < tiles; ++tile) {
    pieces[tile] = 0;
    for (unsigned index = 0; index < 2; ++index) {
      const Cell cell = cell_of(8, 2, lane, index);
      const unsigned from = 8 * tile + (transposed ? cell.column : cell.row);
      const unsigned place = transposed ? cell.row : cell.column;
      pieces[tile] |= (rows[place / 4][from] >> place % 4 * 16 & 0xffff) << index * 16;
    }
  }
}

// The reverse.
inline void store_tiles(unsigned tiles, bool transposed, void* row, const uint32_t* pieces) {
  const unsigned lane = lane_index();
  TileRow own{};
  for (unsigned tile = 0; tile < tiles; ++tile) {
    uint64_t held[32];
    gather_word(pieces[tile], held);
    for (unsigned place = 0; place < 8 && tile == lane / 8; ++place) {
      const Cell cell = transposed ? Cell{place, lane % 8} : Cell{lane % 8, place};
      const uint64_t value = held[cell.row * 4 + cell.column / 2] >> cell.column % 2 * 16 & 0xffff;
      own.halves[place / 4] |= value << place % 4 * 16;
    }
  }
  if (lane < 8 * tiles) *static_cast<TileRow*>(row) = own;
}

// Rounds to ten bits of fraction, and a tie away from zero.
inline float round_to_tf32(float value) {
  const uint32_t bits = __builtin_bit_cast(uint32_t, value);
  if (!__builtin_isfinite(value)) return value;
  return __builtin_bit_cast(float, (bits + 0x1000) & ~0x1fffu);
}

}  // namespace emu
