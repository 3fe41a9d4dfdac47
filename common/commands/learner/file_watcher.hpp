#pragma once

#include <map>
#include <vector>

#include "base/files.hpp"

namespace course {

// Notices saved sources by looking at their names again and again. Unlike notifications, that also
// works for editors that save by renaming, and in folders that WSL or a container shares.
class FileWatcher {
 public:
  explicit FileWatcher(sys::Path folder);

  // The files that have changed since they were last reported, but not since the previous call: an
  // editor may take several writes to save.
  std::vector<sys::Path> take_settled();

 private:
  using Stamps = std::map<sys::Path, std::pair<std::filesystem::file_time_type, uintmax_t>>;

  Stamps look() const;

  sys::Path folder_;
  Stamps reported_;
  Stamps previous_;
};

}  // namespace course
