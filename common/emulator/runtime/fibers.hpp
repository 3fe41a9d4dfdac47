// The stacks on which CUDA threads run, and the switch from one to another.
#pragma once

#include <sys/mman.h>

#include <boost/context/detail/fcontext.hpp>
#include <cstring>
#include <new>
#include <span>
#include <vector>

namespace emu {

namespace fibers = boost::context::detail;

// boost::context::fiber would unwind a thread's stack when a launch is abandoned, through hooks
// that must not throw. The bare context can simply be dropped.
using Context = fibers::fcontext_t;

// An odd number of pages: at a power of two apart, stacks evict each other from the TLB.
constexpr size_t stack_size = size_t{67} * 4096;

// A suspended context is known only to whoever runs next, who stores it where it belongs.
inline void store_suspended(fibers::transfer_t from) {
  *static_cast<Context*>(from.data) = from.fctx;
}

// jump_fcontext comes back by a jump, which leaves the processor's prediction of returns off by one
// for the whole call chain. A function run on top comes back by a return.
inline void switch_to(Context target, Context& suspended) {
  fibers::ontop_fcontext(target, &suspended, [](fibers::transfer_t from) {
    store_suspended(from);
    return from;
  });
}

// A stack for each thread of one block. A full-size card holds 270,336 threads, so blocks take
// turns on the same stacks, and the few bytes that a waiting block has there are moved aside.
class Stacks {
 public:
  Stacks()
      : memory_(static_cast<char*>(mmap(nullptr, size, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1,
                                        0))) {
    if (memory_ == MAP_FAILED) throw std::bad_alloc();
    // A thread uses a page or two of its stack; huge pages would commit all of it.
    madvise(memory_, size, MADV_NOHUGEPAGE);
  }
  Stacks(const Stacks&) = delete;
  Stacks& operator=(const Stacks&) = delete;
  ~Stacks() { munmap(memory_, size); }

  char* bottom(size_t thread) const { return memory_ + thread * stack_size; }

  // The first switch to it must be a jump_fcontext, and `start` must call store_suspended.
  Context fresh_context(size_t thread, void (*start)(fibers::transfer_t)) const {
    return fibers::make_fcontext(top(thread), top(thread) - bottom(thread), start);
  }

  // A suspended thread's `context` is the lowest address that it uses.
  template <typename Thread>
  void save(std::span<Thread> threads, std::vector<char>& saved) const {
    saved.clear();
    for (size_t index = 0; index < threads.size(); ++index) {
      saved.insert(saved.end(), static_cast<char*>(threads[index].context), top(index));
    }
  }

  template <typename Thread>
  void restore(std::span<Thread> threads, const std::vector<char>& saved) const {
    const char* next = saved.data();
    for (size_t index = 0; index < threads.size(); ++index) {
      const size_t used = top(index) - static_cast<char*>(threads[index].context);
      std::memcpy(threads[index].context, next, used);
      next += used;
    }
  }

 private:
  static constexpr size_t size = 1024 * stack_size;

  // Stacks that all began at the same offset in a page would evict each other from the cache.
  char* top(size_t thread) const { return bottom(thread + 1) - thread % 61 * 192; }

  char* memory_;
};

}  // namespace emu
