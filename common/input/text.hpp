// Small helpers for comparing the user's text and for repeating it in messages.
#pragma once

#include <initializer_list>
#include <string_view>

#include "base/text.hpp"

namespace course::input {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Digits only, after an optional minus sign.
inline bool is_integer(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

inline std::string_view trim(std::string_view text, std::string_view unwanted = " \t") {
  const size_t first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

// Whether the text, in any letter case, is one of these lower-case words.
inline bool is_any_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return text.size() == word.size() && sys::lower_case(std::string(text)) == word;
  });
}

// The text in quotes, cut short, and with no control character that a terminal would obey.
inline std::string excerpt(std::string_view text) {
  size_t length = std::min(text.size(), size_t{40});
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;  // UTF-8
  std::string shown = "\"";
  for (const unsigned char c : text.substr(0, length)) shown += c < ' ' || c == 0x7F ? '?' : c;
  return shown + (length < text.size() ? "...\"" : "\"");
}

}  // namespace course::input
