// A step that ignores a refused request crashes or hangs later, with no sign of the cause. These
// stand in front of the C library's functions, and note the first refusal of each kind.
#undef _FORTIFY_SOURCE  // it would define `open` in the header
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "harness/limit_notes.hpp"

namespace {

namespace notes = course::limit_notes;

template <const std::string_view& Note>
void note_if(bool refused) {
  static std::atomic_flag noted;
  if (!refused || noted.test_and_set()) return;
  const int cause = errno;
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, Note.data(), Note.size());
  errno = cause;
}

void* noting_memory(void* memory, size_t bytes) {
  note_if<notes::memory>(memory == nullptr && bytes != 0);
  return memory;
}

// The sandbox has few folders, so most places to write are not read-only but missing.
void note_file(bool failed, bool writes) {
  note_if<notes::files>(failed && (writes || errno == EMFILE));
}

template <typename Function>
Function* original(Function& /*stand_in*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved
extern "C" {

// dlsym itself takes memory, so these are reached by glibc's second names for them.
void* __libc_malloc(size_t bytes);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* memory, size_t bytes);

void* malloc(size_t bytes) noexcept { return noting_memory(__libc_malloc(bytes), bytes); }

void* calloc(size_t count, size_t size) noexcept {
  return noting_memory(__libc_calloc(count, size), size);
}

void* realloc(void* memory, size_t bytes) noexcept {
  return noting_memory(__libc_realloc(memory, bytes), bytes);
}

void* mmap(void* place, size_t bytes, int access, int flags, int file, off_t offset) noexcept {
  void* memory = original(mmap, "mmap")(place, bytes, access, flags, file, offset);
  note_if<notes::memory>(memory == MAP_FAILED && errno == ENOMEM);
  return memory;
}

pid_t fork() noexcept {
  const pid_t child = original(fork, "fork")();
  note_if<notes::processes>(child < 0);
  return child;
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*start)(void*),
                   void* argument) noexcept {
  const int error = original(pthread_create, "pthread_create")(thread, attributes, start, argument);
  note_if<notes::processes>(error == EAGAIN);
  return error;
}

FILE* fopen64(const char* path, const char* mode) {
  FILE* file = original(fopen64, "fopen64")(path, mode);
  note_file(file == nullptr, *mode != 'r');
  return file;
}

FILE* fopen(const char* path, const char* mode) { return fopen64(path, mode); }

int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  const int file = openat(AT_FDCWD, path, flags, has_mode ? va_arg(rest, mode_t) : 0);
  va_end(rest);
  note_file(file < 0, (flags & O_ACCMODE) != O_RDONLY);
  return file;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
