// The checker's messages that pages quote. The line before each block names the step and the
// variant, in tests/CHAPTER/variants.json, that make the checker print it:
//
//   <!-- printed for 1.2: pads with 0 -->
#pragma once

#include <regex>
#include <sstream>

#include "book/pages.hpp"

namespace course::test {

// The random data in every quote come from this seed.
inline const std::string seed_of_quotes = "4127";

struct QuotedMessage {
  std::string page;
  std::string step;  // empty if the block lacks its mark
  std::string variant;
  std::string lines;
};

// The blocks of plain text that have a mark, stand among the traps, or read like a message.
inline std::vector<QuotedMessage> messages_in(const std::string& name, const std::string& page) {
  static const std::regex mark("<!-- printed for ([0-9a-z.]+): (.*) -->");
  static const std::regex message(": (error|warning): |: expected |over budget: |, seed [0-9]");
  std::vector<QuotedMessage> found;
  std::istringstream lines(page);
  std::string heading;
  for (std::string line, before; std::getline(lines, line); before = line) {
    if (line.starts_with("## ")) heading = line;
    if (!line.starts_with("```")) continue;
    const bool is_text = line == "```" || line == "```text";
    std::string block;
    while (std::getline(lines, line) && line != "```") block += line + '\n';
    if (std::smatch parts; std::regex_match(before, parts, mark)) {
      found.push_back({name, parts[1], parts[2], block});
    } else if (is_text && (heading == "## Traps" || std::regex_search(block, message))) {
      found.push_back({name, "", "", block});
    }
  }
  return found;
}

// docs/ is left out: each message in docs/faults.md follows the program that causes it.
inline const std::vector<QuotedMessage>& quoted_messages() {
  static const std::vector<QuotedMessage> all = [] {
    std::vector<QuotedMessage> found;
    for (const sys::Path& file : page_files()) {
      if (*file.begin() == "docs") continue;
      std::ranges::copy(messages_in(file, sys::read_file(root / file)), std::back_inserter(found));
    }
    return found;
  }();
  return all;
}

inline std::vector<QuotedMessage> quotes_of(const std::string& step, const std::string& variant) {
  std::vector<QuotedMessage> quotes = quoted_messages();
  std::erase_if(quotes, [&](auto& each) { return each.step != step || each.variant != variant; });
  return quotes;
}

// Whether the quote's lines are whole lines of the output, one after another but where a line of
// "..." stands. Folders and line numbers may differ, as they do for each learner.
inline bool is_excerpt(const std::string& quote, const std::string& output) {
  const auto masked = [](const std::string& words) {
    static const std::regex place(R"((\n)[^\n:]*/(?=[\w.]+:\d+: )|(\.cuh?:|at line )\d+)");
    return std::regex_replace('\n' + words, place, "$1$2");
  };
  const std::string printed = masked(output);
  std::istringstream lines(masked(quote).substr(1));
  std::vector<std::string> pieces = {"\n"};
  for (std::string line; std::getline(lines, line);) {
    if (line.substr(std::min(line.find_first_not_of(' '), line.size())) == "...") {
      pieces.emplace_back("\n");
    } else {
      pieces.back() += line + '\n';
    }
  }
  size_t at = 0;
  for (const std::string& piece : pieces) {
    at = printed.find(piece, at);
    if (at == std::string::npos) return false;
    at += piece.size() - 1;  // the last line break is also the first of the next piece
  }
  return true;
}

}  // namespace course::test
