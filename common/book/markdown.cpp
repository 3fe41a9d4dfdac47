#include "book/markdown.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

namespace course {
namespace {

void add_anchor(std::set<std::string>& anchors, const std::string& heading) {
  std::string anchor;
  for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
    if (letter == ' ') anchor += '-';
    if (std::isalnum(letter) != 0 || letter == '-' || letter == '_') {
      anchor += static_cast<char>(std::tolower(letter));
    }
  }
  std::string unique = anchor;
  for (int repeat = 1; !anchors.insert(unique).second; ++repeat) {
    unique = anchor + '-' + std::to_string(repeat);
  }
}

// Code spans and links may run over the end of a line, so prose is read in one piece.
void read_prose(Markdown& page, const std::string& prose) {
  size_t label = 0;
  for (size_t at = 0; at < prose.size(); ++at) {
    if (prose[at] == '\\') {
      ++at;
    } else if (prose[at] == '`') {
      const std::string ticks(std::min(prose.find_first_not_of('`', at), prose.size()) - at, '`');
      const size_t begin = at + ticks.size();
      const size_t end = prose.find(ticks, begin);
      if (end == std::string::npos) return;
      std::string& code = page.inline_code.emplace_back(prose, begin, end - begin);
      std::ranges::replace(code, '\n', ' ');
      at = end + ticks.size() - 1;
    } else if (prose[at] == '[') {
      label = at;
    } else if (prose.compare(at, 2, "](") == 0) {
      const std::string target = prose.substr(at + 2, prose.find(')', at) - at - 2);
      if (target.find(':') != std::string::npos) continue;
      const size_t hash = target.find('#');
      page.links.push_back({at + 2, target.substr(0, hash),
                            hash == std::string::npos ? "" : target.substr(hash + 1),
                            label > 0 && prose[label - 1] == '!'});
    }
  }
}

}  // namespace

Markdown::Markdown(const std::string& page) {
  std::string prose;  // the page with its code blocks blanked, so that offsets hold
  std::istringstream lines(page);
  bool in_block = false;
  for (std::string line; std::getline(lines, line);) {
    const size_t indent = std::min(line.find_first_not_of(' '), line.size());
    const bool is_fence = line.compare(indent, 3, "```") == 0;
    if (is_fence && !in_block) {
      blocks.push_back({prose.size() + indent + 3, line.substr(indent + 3), ""});
    } else if (in_block && !is_fence) {
      blocks.back().code += line + '\n';
    } else if (line.starts_with('#')) {
      add_anchor(anchors, line);
    }
    prose += (in_block || is_fence ? std::string(line.size(), ' ') : line) + '\n';
    in_block ^= is_fence;
  }
  read_prose(*this, prose);
}

std::vector<sys::Path> pages_of(const sys::Path& root) {
  std::vector<sys::Path> pages = {"README.md"};
  for (const char* folder : {"chapters", "docs"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
      if (entry.path().extension() == ".md") pages.push_back(entry.path().lexically_relative(root));
    }
  }
  std::ranges::sort(pages);
  return pages;
}

}  // namespace course
