// The parts of a Markdown page that refer to something else, and where they stand in its text.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace course {

struct Markdown {
  struct Link {
    size_t label;        // the offset of the opening bracket
    size_t offset;       // of the target
    std::string path;    // empty for a link within the page
    std::string anchor;  // without its #
    bool is_image;
  };
  struct CodeBlock {
    size_t offset;  // of the language
    std::string language;
    std::string code;
  };

  explicit Markdown(const std::string& page);

  std::vector<Link> links;  // those of the form [label](target), but none to the web
  std::vector<CodeBlock> blocks;
  std::vector<std::string> inline_code;
  std::set<std::string> anchors;  // of the headings, as GitHub and mdBook both make them
};

}  // namespace course
