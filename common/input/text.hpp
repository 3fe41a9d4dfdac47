// Small helpers for comparing the user's text and for repeating it in messages.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

namespace course::input {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline std::string_view trim(std::string_view text, std::string_view unwanted = " \t") {
  const size_t first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

inline bool equal_ignoring_case(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (lower(a[i]) != lower(b[i])) return false;
  }
  return true;
}

inline bool is_any_of(std::string_view text, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (equal_ignoring_case(text, word)) return true;
  }
  return false;
}

// The text in quotes, cut short, and with no control character that a terminal would obey.
inline std::string excerpt(std::string_view text) {
  constexpr size_t longest = 40;
  size_t length = text.size() < longest ? text.size() : longest;
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;  // UTF-8
  std::string shown = "\"";
  for (const unsigned char c : text.substr(0, length)) shown += c < ' ' || c == 0x7F ? '?' : c;
  return shown + (length < text.size() ? "...\"" : "\"");
}

}  // namespace course::input
