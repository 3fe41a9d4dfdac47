#include "input/output_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "input/input_error.hpp"

namespace course::input {
namespace {

mode_t permissions_of_new_file() {
  const mode_t mask = umask(0);  // the only way to read the mask is to set it
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path), target_(path) {
  struct stat status{};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (path == "-" || (exists && !S_ISREG(status.st_mode))) {
    file_ = path == "-" ? fdopen(dup(STDOUT_FILENO), "wb") : std::fopen(path.c_str(), "wb");
    if (!file_) fail();
    return;
  }
  if (exists) {
    // Renaming would replace a read-only file too, so ask first.
    char resolved[PATH_MAX];
    if (access(path.c_str(), W_OK) != 0 || !realpath(path.c_str(), resolved)) fail();
    target_ = resolved;
  }
  std::string temporary = target_ + ".part-XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) fail();
  temporary_ = temporary;
  // Unchecked, since a file system without permissions (a Windows drive) may refuse.
  fchmod(descriptor, exists ? status.st_mode & 0777 : permissions_of_new_file());
  file_ = fdopen(descriptor, "wb");
  if (!file_) fail();
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void OutputFile::commit() {
  if (std::fflush(file_) != 0) fail();
  if (temporary_.empty()) return;
  if (fsync(fileno(file_)) != 0 || std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::discard() {
  if (file_) std::fclose(file_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
  file_ = nullptr;
  temporary_.clear();
}

void OutputFile::fail() {
  const std::string cause = std::strerror(errno);
  discard();
  refuse_input(name_, "cannot write it: {}. Choose another --output.", cause);
}

}  // namespace course::input
