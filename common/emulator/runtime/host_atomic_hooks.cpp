// -fsanitize=thread also hands over std::atomic, which host code uses in every shared_ptr.
// These hooks do what was asked, at the strongest ordering, and check it if it is in device memory.
#include <cstdint>

#include "emulator/runtime/hooks.hpp"
#include "emulator/runtime/host_memory.hpp"
#include "emulator/runtime/memory.hpp"

template <typename Word>
[[gnu::always_inline]] static inline Word* checked(
    Word* word, emu::AccessKind kind = emu::AccessKind::atomic_write) {
  emu::host_function_synchronises();
  if (emu::in_arena(reinterpret_cast<uintptr_t>(word))) {
    emu::check_range(word, sizeof(Word), kind, __builtin_return_address(0));
  }
  return word;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define EMU_UPDATE(bits, Word, name, builtin)                               \
  Word __tsan_atomic##bits##_##name(volatile Word* word, Word value, int) { \
    return builtin(checked(word), value, __ATOMIC_SEQ_CST);                 \
  }
#define EMU_COMPARE(bits, Word, name)                                                           \
  int __tsan_atomic##bits##_##name(volatile Word* word, Word* expected, Word value, int, int) { \
    return __atomic_compare_exchange_n(checked(word), expected, value, false, __ATOMIC_SEQ_CST, \
                                       __ATOMIC_SEQ_CST);                                       \
  }
#define EMU_ATOMICS(bits, Word)                                                                   \
  Word __tsan_atomic##bits##_load(const volatile Word* word, int) {                               \
    return __atomic_load_n(checked(word, emu::AccessKind::atomic_read), __ATOMIC_SEQ_CST);        \
  }                                                                                               \
  void __tsan_atomic##bits##_store(volatile Word* word, Word value, int) {                        \
    __atomic_store_n(checked(word), value, __ATOMIC_SEQ_CST);                                     \
  }                                                                                               \
  Word __tsan_atomic##bits##_compare_exchange_val(volatile Word* word, Word expected, Word value, \
                                                  int, int) {                                     \
    return __sync_val_compare_and_swap(checked(word), expected, value);                           \
  }                                                                                               \
  EMU_UPDATE(bits, Word, exchange, __atomic_exchange_n)                                           \
  EMU_UPDATE(bits, Word, fetch_add, __atomic_fetch_add)                                           \
  EMU_UPDATE(bits, Word, fetch_sub, __atomic_fetch_sub)                                           \
  EMU_UPDATE(bits, Word, fetch_and, __atomic_fetch_and)                                           \
  EMU_UPDATE(bits, Word, fetch_or, __atomic_fetch_or)                                             \
  EMU_UPDATE(bits, Word, fetch_xor, __atomic_fetch_xor)                                           \
  EMU_COMPARE(bits, Word, compare_exchange_strong)                                                \
  EMU_COMPARE(bits, Word, compare_exchange_weak)
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

EMU_ATOMICS(8, uint8_t)
EMU_ATOMICS(16, uint16_t)
EMU_ATOMICS(32, uint32_t)
EMU_ATOMICS(64, uint64_t)

void __tsan_atomic_thread_fence(int) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int) { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
}
