// Folders and zips, read as one list of files. Nothing is unpacked onto the disk, so no entry can
// escape or fill it.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "base/files.hpp"

namespace course::grading {

// How each `problem` begins.
inline const std::string cannot_read = "it cannot be read: ";

struct Upload {
  sys::Path path;             // below the top; a zip counts as a folder
  std::string contents = {};  // only of the files that were wanted
  std::string problem = {};   // why it could not be read
  // read_download fills in the rest.
  std::string name = {};  // as the student named it
  uint64_t attachment = 0;
  bool is_text_entry = false;
};

using WantsFile = std::function<bool(const std::string& name)>;

// Sorted by path. Links are not followed, and what archivers and file managers add is left out.
// Of a repository's .git, only the name is kept. An empty folder is an entry whose path ends in /.
std::vector<Upload> read_uploads(const sys::Path& folder_or_zip, const WantsFile& wants);

bool is_zip_name(const sys::Path& path);

// The zip appears whole or not at all. Files that begin with "#!" are marked executable.
void write_zip(const sys::Path& zip, const std::map<sys::Path, std::string>& files);

}  // namespace course::grading
