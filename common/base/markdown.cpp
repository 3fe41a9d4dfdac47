#include "base/markdown.hpp"

#include <cmark-gfm.h>

#include <cctype>
#include <memory>

namespace course {
namespace {

template <typename Visit>
void for_each_node(cmark_node* parent, const Visit& visit) {
  for (cmark_node* node = cmark_node_first_child(parent); node != nullptr;
       node = cmark_node_next(node)) {
    visit(node);
    for_each_node(node, visit);
  }
}

void add_anchor(std::set<std::string>& anchors, cmark_node* heading) {
  std::string anchor;
  for_each_node(heading, [&](cmark_node* node) {
    const char* words = cmark_node_get_literal(node);
    for (const unsigned char letter : std::string(words != nullptr ? words : "")) {
      if (letter == ' ') anchor += '-';
      if (std::isalnum(letter) != 0 || letter == '-' || letter == '_') {
        anchor += static_cast<char>(std::tolower(letter));
      }
    }
  });
  std::string unique = anchor;
  for (int repeat = 1; !anchors.insert(unique).second; ++repeat) {
    unique = anchor + '-' + std::to_string(repeat);
  }
}

size_t opening_bracket(const std::string& page, size_t closing) {
  size_t at = closing;
  for (int depth = 1; depth > 0 && at > 0;) {
    --at;
    depth += (page[at] == ']') - (page[at] == '[');
  }
  return at;
}

}  // namespace

Markdown::Markdown(const std::string& page) {
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parse_document(page.data(), page.size(), CMARK_OPT_DEFAULT), cmark_node_free);
  std::vector<size_t> line_starts = {0};
  for (size_t at = 0; (at = page.find('\n', at)) != std::string::npos;) line_starts.push_back(++at);

  // cmark knows the line on which a block starts. What stands in the block is looked up from there.
  size_t searched = 0;
  for_each_node(document.get(), [&](cmark_node* node) {
    const cmark_node_type type = cmark_node_get_type(node);
    if ((type & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_BLOCK) {
      searched = line_starts.at(cmark_node_get_start_line(node) - 1);
    }
    if (type == CMARK_NODE_HEADING) add_anchor(anchors, node);
    if (type == CMARK_NODE_CODE) inline_code.emplace_back(cmark_node_get_literal(node));
    if (type == CMARK_NODE_CODE_BLOCK) {
      const std::string language = cmark_node_get_fence_info(node);
      blocks.push_back({page.find(language, searched), language, cmark_node_get_literal(node)});
    }
    if (type != CMARK_NODE_LINK && type != CMARK_NODE_IMAGE) return;
    const std::string target = cmark_node_get_url(node);
    const size_t closing = page.find("](" + target, searched);
    if (closing == std::string::npos || target.find(':') != std::string::npos) return;
    searched = closing + 2;
    const size_t hash = target.find('#');
    links.push_back({opening_bracket(page, closing), searched, target.substr(0, hash),
                     hash == std::string::npos ? "" : target.substr(hash + 1),
                     type == CMARK_NODE_IMAGE});
  });
}

}  // namespace course
