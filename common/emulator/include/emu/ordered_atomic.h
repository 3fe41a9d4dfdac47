// The operations of cuda::atomic and cuda::atomic_ref, which name their memory order.
#pragma once

#include "atomics.h"

namespace cuda {

enum thread_scope {
  thread_scope_system,
  thread_scope_device,
  thread_scope_block,
  thread_scope_thread
};

enum class memory_order { relaxed, consume, acquire, release, acq_rel, seq_cst };
inline constexpr memory_order memory_order_relaxed = memory_order::relaxed;
inline constexpr memory_order memory_order_consume = memory_order::consume;
inline constexpr memory_order memory_order_acquire = memory_order::acquire;
inline constexpr memory_order memory_order_release = memory_order::release;
inline constexpr memory_order memory_order_acq_rel = memory_order::acq_rel;
inline constexpr memory_order memory_order_seq_cst = memory_order::seq_cst;

}  // namespace cuda

namespace emu {

constexpr Scope scope_of(cuda::thread_scope scope) {
  return scope == cuda::thread_scope_system || scope == cuda::thread_scope_device ? Scope::device
                                                                                  : Scope::block;
}

// Emulated threads take turns, so all atomics fall into one order and seq_cst needs nothing more.
constexpr Order order_of(cuda::memory_order order) {
  switch (order) {
    case cuda::memory_order::relaxed: return Order::relaxed;
    case cuda::memory_order::consume:
    case cuda::memory_order::acquire: return Order::acquire;
    case cuda::memory_order::release: return Order::release;
    default: return Order::acquire_release;
  }
}

// Storage is T for an atomic, which owns its value, and T& for an atomic_ref.
template <class T, Scope scope, class Storage>
class OrderedAtomic {
  using MemoryOrder = cuda::memory_order;
  using Bits = BitPattern<T>;
  using Step = std::conditional_t<std::is_pointer_v<T>, ptrdiff_t, T>;
  static constexpr MemoryOrder strongest = MemoryOrder::seq_cst;

  static_assert(sizeof(T) == sizeof(Bits),
                "not supported by the emulator: atomics of other than 1, 2, 4 or 8 bytes");

 public:
  using value_type = T;
  static constexpr bool is_always_lock_free = true;
  static constexpr size_t required_alignment = sizeof(T);

  OrderedAtomic() = default;
  constexpr explicit OrderedAtomic(Storage value) : value_(value) {}

  bool is_lock_free() const { return true; }

  T load(MemoryOrder order = strongest) const {
    return __builtin_bit_cast(
        T, apply(AtomicOperation::load, order == strongest ? MemoryOrder::acquire : order, 0));
  }
  void store(T value, MemoryOrder order = strongest) const {
    apply(AtomicOperation::store, order == strongest ? MemoryOrder::release : order,
          __builtin_bit_cast(Bits, value));
  }
  T exchange(T value, MemoryOrder order = strongest) const {
    return update(AtomicOperation::exchange, value, order);
  }

  bool compare_exchange_strong(T& expected, T value, MemoryOrder order = strongest,
                               MemoryOrder on_failure = MemoryOrder::relaxed) const {
    if (on_failure != MemoryOrder::relaxed) {
      order = order == MemoryOrder::relaxed || order == on_failure ? on_failure : strongest;
    }
    const Bits wanted = __builtin_bit_cast(Bits, expected);
    const Bits found =
        apply(AtomicOperation::compare_exchange, order, __builtin_bit_cast(Bits, value), wanted);
    if (found != wanted) expected = __builtin_bit_cast(T, found);
    return found == wanted;
  }
  bool compare_exchange_weak(T& expected, T value, MemoryOrder order = strongest,
                             MemoryOrder on_failure = MemoryOrder::relaxed) const {
    return compare_exchange_strong(expected, value, order, on_failure);
  }

  T fetch_add(Step step, MemoryOrder order = strongest) const {
    if constexpr (std::is_pointer_v<T>) {
      return __builtin_bit_cast(
          T, apply(AtomicOperation::add, order, step * sizeof(std::remove_pointer_t<T>)));
    } else {
      return update(AtomicOperation::add, step, order);
    }
  }
  T fetch_sub(Step step, MemoryOrder order = strongest) const { return fetch_add(-step, order); }
  T fetch_min(T value, MemoryOrder order = strongest) const {
    return update(AtomicOperation::min, value, order);
  }
  T fetch_max(T value, MemoryOrder order = strongest) const {
    return update(AtomicOperation::max, value, order);
  }
  T fetch_and(T value, MemoryOrder order = strongest) const {
    return update(AtomicOperation::bit_and, value, order);
  }
  T fetch_or(T value, MemoryOrder order = strongest) const {
    return update(AtomicOperation::bit_or, value, order);
  }
  T fetch_xor(T value, MemoryOrder order = strongest) const {
    return update(AtomicOperation::bit_xor, value, order);
  }

  // Waiting polls, as it does on a GPU, so there is nobody to wake.
  void wait(T old, MemoryOrder order = strongest) const {
    while (__builtin_bit_cast(Bits, load(order)) == __builtin_bit_cast(Bits, old)) pause();
  }
  void notify_one() const {}
  void notify_all() const {}

  operator T() const { return load(); }
  T operator++() const { return fetch_add(1) + 1; }
  T operator--() const { return fetch_sub(1) - 1; }
  T operator++(int) const { return fetch_add(1); }
  T operator--(int) const { return fetch_sub(1); }
  T operator+=(Step step) const { return fetch_add(step) + step; }
  T operator-=(Step step) const { return fetch_sub(step) - step; }
  T operator&=(T value) const { return fetch_and(value) & value; }
  T operator|=(T value) const { return fetch_or(value) | value; }
  T operator^=(T value) const { return fetch_xor(value) ^ value; }

 private:
  Bits apply(AtomicOperation operation, MemoryOrder order, Bits operand, Bits expected = 0) const {
    return atomic(&value_, {operation, number_kind<T>, sizeof(T), order_of(order), scope}, operand,
                  expected);
  }
  T update(AtomicOperation operation, T operand, MemoryOrder order) const {
    return __builtin_bit_cast(T, apply(operation, order, __builtin_bit_cast(Bits, operand)));
  }

  alignas(std::is_reference_v<Storage> ? alignof(T*) : sizeof(T)) Storage value_;
};

}  // namespace emu
