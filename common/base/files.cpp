#include "base/files.hpp"

#include <unistd.h>

#include <fstream>
#include <sstream>
#include <system_error>

namespace sys {

[[noreturn]] static void fail(const std::string& what, const Path& path) {
  throw std::system_error(errno, std::generic_category(), what + ' ' + path.string());
}

std::string read_file(const Path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) fail("cannot read", file);
  std::ostringstream contents;
  contents << stream.rdbuf();
  return contents.str();
}

void write_file(const Path& file, std::string_view contents) {
  if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path());
  const Path draft = file.string() + ".draft" + std::to_string(gettid());
  std::ofstream stream(draft, std::ios::binary);
  stream << contents;
  stream.close();
  if (!stream || std::rename(draft.c_str(), file.c_str()) != 0) {
    const int cause = errno;
    std::remove(draft.c_str());
    errno = cause;
    fail("cannot write", file);
  }
}

Path unused_backup_name(const Path& file) {
  for (unsigned number = 1;; ++number) {
    Path name = file.string() + ".saved" + std::to_string(number);
    if (!std::filesystem::exists(std::filesystem::symlink_status(name))) return name;
  }
}

TemporaryFolder::TemporaryFolder(const Path& parent) {
  std::filesystem::create_directories(parent);
  std::string name = parent / "course-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail("cannot make a folder in", parent);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace sys
