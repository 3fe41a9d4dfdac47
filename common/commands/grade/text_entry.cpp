#include "commands/grade/text_entry.hpp"

#include "base/text.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace course::grading {

// Those that the platforms' editors write for the characters of C++.
static std::string without_entities(std::string text) {
  for (const auto& [entity, letter] : {std::pair{"&lt;", "<"},
                                       {"&gt;", ">"},
                                       {"&quot;", "\""},
                                       {"&#39;", "'"},
                                       {"&#039;", "'"},
                                       {"&#x27;", "'"},
                                       {"&nbsp;", " "},
                                       {"\xc2\xa0", " "},
                                       {"&amp;", "&"}}) {
    sys::replace_all(text, entity, letter);
  }
  return text;
}

std::string code_in_text_entry(const std::string& html) {
  std::string all;
  std::string preformatted;
  bool in_pre = false;
  bool in_heading = false;
  for (size_t at = 0; at < html.size();) {
    const bool is_tag = html[at] == '<';
    const size_t end = std::min(html.find(is_tag ? '>' : '<', at), html.size());
    std::string text = html.substr(at, end - at);
    at = end + is_tag;
    if (is_tag) {
      const bool opens = !text.starts_with("</");
      const std::string rest = sys::lower_case(text.substr(opens ? 1 : 2));
      const std::string tag = rest.substr(0, rest.find_first_of(" \r\n/"));
      if (tag == "pre") in_pre = opens;
      if (emu::is_among(tag, "head title h1 h2 h3")) in_heading = opens;
      text = emu::is_among(tag, "br p div li pre") ? "\n" : "";
    }
    if (!in_heading) all += text;
    if (in_pre) preformatted += text;
  }
  return without_entities(preformatted.empty() ? all : preformatted);
}

}  // namespace course::grading
