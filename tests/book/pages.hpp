#pragma once

#include "base/markdown.hpp"
#include "support/course.hpp"

namespace course::test {

inline const sys::Path root = COURSE_SOURCE_DIR;

struct Page {
  sys::Path file;  // relative to the root
  Markdown markdown;
};

// README.md, the lessons and docs/, relative to the root.
inline std::set<sys::Path> page_files() {
  std::set<sys::Path> files = {"README.md"};
  for (const char* folder : {"chapters", "docs"}) {
    for (const sys::Path& file : std::filesystem::recursive_directory_iterator(root / folder)) {
      if (file.extension() == ".md") files.insert(file.lexically_relative(root));
    }
  }
  return files;
}

inline std::vector<Page> all_pages() {
  std::vector<Page> pages;
  for (const sys::Path& file : page_files()) {
    pages.push_back({file, Markdown(sys::read_file(root / file))});
  }
  return pages;
}

}  // namespace course::test
