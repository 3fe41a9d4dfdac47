#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sys {

using Path = std::filesystem::path;

std::string read_file(const Path& file);

// The file appears whole or not at all. Missing folders are made.
void write_file(const Path& file, std::string_view contents);

// FILE.saved1, or the first of FILE.saved2 and so on that is free.
Path unused_backup_name(const Path& file);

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
