#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sys {

using Path = std::filesystem::path;

std::string read_file(const Path& file);

// The file appears whole or not at all. Missing folders are made.
void write_file(const Path& file, std::string_view contents);

// A fresh folder that is removed with its contents.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const Path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

 private:
  Path path_;
};

}  // namespace sys
