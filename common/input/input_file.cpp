#include "input/input_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>

namespace course::input {

InputFile::InputFile(const std::string& path, size_t max_pipe_bytes)
    : name_(path == "-" ? "standard input" : path), max_pipe_bytes_(max_pipe_bytes) {
  file_.reset(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"));
  struct stat status{};
  if (!file_ || fstat(fileno(file_.get()), &status) != 0) fail("open it", "Check the path.");
  if (S_ISDIR(status.st_mode)) refuse_input(name_, "this is a folder. Name a file in it.");
  if (S_ISREG(status.st_mode) && lseek(fileno(file_.get()), 0, SEEK_CUR) == 0) return;

  pipe_ = std::move(file_);
  file_.reset(std::tmpfile());
  if (!file_) fail("keep a temporary copy", "Save the data as a file and name that.");
}

size_t InputFile::read(size_t offset, char* bytes, size_t count) {
  copy_pipe_up_to(offset + count);
  size_t done = 0;
  while (done < count) {
    const ssize_t got = pread(fileno(file_.get()), bytes + done, count - done, offset + done);
    if (got < 0) fail("read it", "Check the file.");
    if (got == 0) break;
    done += got;
  }
  return done;
}

std::string InputFile::read(size_t offset, size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(read(offset, bytes.data(), count));
  return bytes;
}

size_t InputFile::size() {
  copy_pipe_up_to(SIZE_MAX);
  struct stat status{};
  if (fstat(fileno(file_.get()), &status) != 0) fail("read it", "Check the file.");
  return status.st_size;
}

void InputFile::copy_pipe_up_to(size_t end) {
  std::array<char, 1 << 16> chunk;
  while (pipe_ && copied_ < end) {
    const size_t got = std::fread(chunk.data(), 1, chunk.size(), pipe_.get());
    if (std::ferror(pipe_.get())) fail("read it", "Check the program that writes it.");
    if (std::fwrite(chunk.data(), 1, got, file_.get()) != got || std::fflush(file_.get()) != 0) {
      fail("keep a temporary copy", "Save the data as a file and name that.");
    }
    copied_ += got;
    if (got < chunk.size()) pipe_.reset();
    if (copied_ > max_pipe_bytes_) {
      refuse_input(name_, "a pipe may carry at most {} MiB. If the data ends, save it as a file.",
                   max_pipe_bytes_ >> 20);
    }
  }
}

void InputFile::fail(const char* action, const char* fix) const {
  refuse_input(name_, "cannot {}: {}. {}", action, std::strerror(errno), fix);
}

}  // namespace course::input
