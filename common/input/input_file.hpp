#pragma once

#include <cstdio>
#include <memory>

#include "input/input_error.hpp"

namespace course::input {

// A file that can be read many times, from any offset. What arrives through a pipe is kept in a
// temporary file, and only as far as it has been asked for, so an endless pipe can be refused.
class InputFile {
 public:
  // The path "-" is standard input.
  explicit InputFile(const std::string& path, size_t max_pipe_bytes = size_t{1} << 30);

  const std::string& name() const { return name_; }
  std::string place(size_t line) const { return fmt::format("{}:{}", name_, line); }
  bool is_pipe() const { return copied_ > 0; }  // known after the first read

  // Returns how many bytes were read: fewer than `count` only at the end of the file.
  size_t read(size_t offset, char* bytes, size_t count);
  std::string read(size_t offset, size_t count);
  size_t size();  // waits for a pipe to end

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  using Handle = std::unique_ptr<std::FILE, Close>;

  void copy_pipe_up_to(size_t end);
  [[noreturn]] void fail(const char* action, const char* fix) const;

  std::string name_;
  size_t max_pipe_bytes_;
  Handle file_;
  Handle pipe_;  // null once it has ended
  size_t copied_ = 0;
};

}  // namespace course::input
