#pragma once

#include <string_view>

#include "emulator/compiler/tokens.hpp"

namespace emu {

// `list` has spaces between its words. One that ends in * stands for all that begin so.
inline bool is_among(std::string_view word, std::string_view list) {
  for (size_t at = 0; at < list.size();) {
    const std::string_view entry = list.substr(at, list.find(' ', at) - at);
    if (entry.ends_with('*') ? word.starts_with(entry.substr(0, entry.size() - 1)) : word == entry)
      return true;
    at += entry.size() + 1;
  }
  return false;
}

// A hook, or a mangled name of the emulator or the harness.
inline bool is_reserved_symbol(std::string_view word) {
  const auto has = [&](const char* part) { return word.find(part) != std::string_view::npos; };
  return is_among(word, "__tsan_* __sanitizer_* __ubsan_* __emu_* __start_emu_* __stop_emu_*") ||
         (word.starts_with("_Z") && (has("3emu") || has("10emu_device") || has("6course")));
}

// Whether a token from `first` up to, but not including, `last` is among `words`.
inline bool has_word(const Tokens& tokens, size_t first, size_t last, std::string_view words) {
  for (size_t at = first; at < last && at < tokens.size(); ++at) {
    if (is_among(tokens[at].text, words)) return true;
  }
  return false;
}

}  // namespace emu
