// A download as its students meant it: with their own names for their files, with the code of text
// entries, and with the cause where a file cannot be used.
#pragma once

#include "commands/grade/archive.hpp"
#include "commands/grade/upload_names.hpp"

namespace course::grading {

struct Download {
  std::vector<Upload> uploads;
  std::map<std::string, PlatformName> names;  // of the files and folders that a platform named
};

Download read_download(const sys::Path& folder_or_zip);

// Whether a step could include a file of this name.
bool is_source_name(const sys::Path& name);

// Of a zip, or of a kind that is not opened.
bool is_archive_name(const sys::Path& name);

}  // namespace course::grading
