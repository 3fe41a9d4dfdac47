#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace emu {

// A place in the program: the offset of a return address in the executable, or see library_site.
using Site = uint32_t;

enum class AccessKind : uint8_t {
  read,
  volatile_read,
  atomic_read,
  write,
  volatile_write,
  atomic_write
};

constexpr bool writes(AccessKind kind) { return kind >= AccessKind::write; }
constexpr bool is_plain(AccessKind kind) {
  return kind == AccessKind::read || kind == AccessKind::write;
}
constexpr bool is_volatile(AccessKind kind) {
  return kind == AccessKind::volatile_read || kind == AccessKind::volatile_write;
}
constexpr bool is_atomic(AccessKind kind) { return !is_plain(kind) && !is_volatile(kind); }

// The kinds of access that take a GPU different times, though they look alike.
enum class Variety : uint8_t { increment, ordinary, poll, bytewise, wide, floating, swap };

struct Access {
  uintptr_t address;
  size_t size;
  AccessKind kind;
  Site site;
  bool block_scope = false;   // an atomic that is atomic only within its block
  bool overwrites = false;    // an atomic that does not depend on the old value
  bool accumulates = false;   // an atomic after which the word depends on all that came before
  bool underaligned = false;  // its type is not aligned to its size, so no one instruction moves it
  bool read_only = false;     // by __ldg
  Variety variety = Variety::ordinary;
};

// Who made an access, and when.
struct Stamp {
  uint32_t block = 0;  // numbered across all launches and copies; 0 is nobody
  uint32_t time = 0;   // the launch's clock, which ticks at every synchronisation
  Site site = 0;
  uint16_t thread = 0;
  AccessKind kind = AccessKind::read;
  bool fenced : 1 = false;  // the thread had published its earlier writes
  bool block_scope : 1 = false;
  bool read_only : 1 = false;      // by __ldg
  bool holds_history : 1 = false;  // not an access: see Shadow
  bool holds_bytes : 1 = false;

  // An asynchronous copy is nobody's access, and later than every barrier, until it has landed.
  static constexpr uint16_t copy_engine = 1024;
  bool is_in_flight() const { return thread >= copy_engine; }
  void put_in_flight() {
    thread |= copy_engine;
    time = UINT32_MAX;
  }
};

constexpr unsigned lanes_per_warp = 32;

// The lanes of a mask, lowest first, for a range-based for.
class Lanes {
 public:
  explicit Lanes(unsigned mask) : mask_(mask) {}
  Lanes begin() const { return *this; }
  static Lanes end() { return Lanes(0); }
  unsigned operator*() const { return std::countr_zero(mask_); }
  void operator++() { mask_ &= mask_ - 1; }
  bool operator==(const Lanes&) const = default;

 private:
  unsigned mask_;
};

}  // namespace emu
