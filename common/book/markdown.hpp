// The parts of a Markdown page that refer to something else.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "system/files.hpp"

namespace course {

struct Markdown {
  struct Link {
    size_t offset;       // of the target in the text
    std::string path;    // empty for a link within the page
    std::string anchor;  // without its #
    bool is_image;
  };
  struct CodeBlock {
    size_t offset;  // of the language in the text
    std::string language;
    std::string code;
  };

  explicit Markdown(const std::string& page);

  std::vector<Link> links;  // but not those to the web
  std::vector<CodeBlock> blocks;
  std::vector<std::string> inline_code;
  std::set<std::string> anchors;  // of the headings, as GitHub and mdBook both make them
};

// README.md, the lessons and docs/, relative to `root`.
std::vector<sys::Path> pages_of(const sys::Path& root);

}  // namespace course
