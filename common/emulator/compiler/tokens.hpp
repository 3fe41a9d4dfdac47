// Splits preprocessed C++ into tokens, and edits it without moving anything to another line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace emu {

enum class TokenKind : uint8_t { word, literal, punctuation };

// Punctuation comes one character at a time, except for `::` and `->`.
struct Token {
  std::string_view text;
  TokenKind kind = TokenKind::punctuation;
  bool in_system_header = false;
  std::string_view file;
  unsigned line = 0;
};

class Tokens {
 public:
  // Comments are skipped, and so are directives unless `keep_directives`.
  explicit Tokens(std::string_view source, bool keep_directives = false);

  size_t size() const { return tokens_.size(); }

  // An index outside the source, such as 0 - 1, gives an empty token.
  const Token& operator[](size_t index) const { return index < size() ? tokens_[index] : none_; }
  bool is(size_t index, std::string_view text) const { return (*this)[index].text == text; }
  bool is_word(size_t index) const { return (*this)[index].kind == TokenKind::word; }
  bool opens(size_t index) const { return is(index, "(") || is(index, "[") || is(index, "{"); }
  bool closes(size_t index) const { return is(index, ")") || is(index, "]") || is(index, "}"); }

  // The other end of a bracket; size() if it has none.
  size_t partner(size_t index) const { return index < size() ? partners_[index] : size(); }

  // The tokens from `first` up to `last`, on one line.
  std::string spelling(size_t first, size_t last) const;

  void replace(size_t index, std::string text);
  void erase(size_t first, size_t last);
  void insert_after(size_t index, std::string text);
  std::string edited() const;

 private:
  struct Edit {
    size_t token;
    bool replaces;
    std::string text;
  };

  std::string_view source_;
  std::vector<Token> tokens_;
  std::vector<size_t> partners_;
  std::vector<Edit> edits_;
  Token none_;
};

struct Inclusion {
  std::string file;
  bool is_system;
  bool by_system;
};

// Every header that the preprocessor entered, judging by its line markers.
std::vector<Inclusion> inclusions_in(std::string_view preprocessed);

}  // namespace emu
