#include "commands/learner/file_watcher.hpp"

#include <set>

namespace course {

FileWatcher::FileWatcher(sys::Path folder)
    : folder_(std::move(folder)), reported_(look()), previous_(reported_) {}

FileWatcher::Stamps FileWatcher::look() const {
  static const std::set<sys::Path> extensions = {".cu", ".cuh", ".h", ".hpp"};
  Stamps stamps;
  std::error_code gone;  // any file may be in the middle of being replaced
  for (const sys::Path& chapter : std::filesystem::directory_iterator(folder_, gone)) {
    for (const sys::Path& file : std::filesystem::directory_iterator(chapter, gone)) {
      if (!extensions.contains(file.extension())) continue;
      const auto time = std::filesystem::last_write_time(file, gone);
      const uintmax_t size = std::filesystem::file_size(file, gone);
      if (!gone) stamps[file] = {time, size};
    }
  }
  return stamps;
}

std::vector<sys::Path> FileWatcher::take_settled() {
  Stamps now = look();
  std::vector<sys::Path> saved;
  for (const auto& [file, stamp] : now) {
    if (stamp != previous_[file] || stamp == reported_[file]) continue;
    reported_[file] = stamp;
    saved.push_back(file);
  }
  previous_ = std::move(now);
  return saved;
}

}  // namespace course
