#pragma once

#include "book/markdown.hpp"
#include "support/course.hpp"

namespace course::test {

inline const sys::Path root = COURSE_SOURCE_DIR;

struct Page {
  sys::Path file;  // relative to the root
  Markdown markdown;
};

inline std::vector<Page> all_pages() {
  std::vector<Page> pages;
  for (const sys::Path& file : pages_of(root)) {
    pages.push_back({file, Markdown(sys::read_file(root / file))});
  }
  return pages;
}

}  // namespace course::test
