#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace course::input {

// A file that appears whole or not at all: it is written beside its place and renamed by commit().
// A pipe or a device cannot be replaced, so it is written directly, as is "-", standard output.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  void discard();
  [[noreturn]] void fail();

  std::string name_;
  std::string target_;     // with symbolic links followed
  std::string temporary_;  // empty when there is nothing to rename or remove
  std::FILE* file_ = nullptr;
};

}  // namespace course::input
