#include "emulator/compiler/tokens.hpp"

#include <algorithm>
#include <charconv>
#include <set>

namespace emu {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_word_letter(char letter) {
  return is_digit(letter) || ((letter | 32) >= 'a' && (letter | 32) <= 'z') || letter == '_' ||
         letter == '$' || (letter & 0x80) != 0;
}

class Scanner {
 public:
  Scanner(std::string_view source, bool keep_directives)
      : source_(source), keep_directives_(keep_directives) {}

  std::vector<Token> scan() {
    std::vector<Token> tokens;
    // Enough for most files. Growing would touch twice the pages.
    tokens.reserve(source_.size() / 4);
    bool line_is_blank = true;
    while (next_ < source_.size()) {
      const size_t start = next_;
      const char letter = source_[next_];
      if (letter == '\n') {
        ++next_;
        ++place_.line;
        line_is_blank = true;
      } else if (letter == ' ' || (letter >= '\t' && letter <= '\r')) {
        ++next_;
      } else if (letter == '#' && line_is_blank && !keep_directives_) {
        skip_to("\n");
        read_line_marker(source_.substr(start, next_ - start));
      } else if (ahead("//")) {
        skip_to("\n");
      } else {
        const bool comment = ahead("/*");
        place_.kind = comment ? skip_comment() : skip_token();
        place_.text = source_.substr(start, next_ - start);
        if (!comment) tokens.push_back(place_);
        place_.line += std::ranges::count(place_.text, '\n');
        line_is_blank = false;
      }
    }
    return tokens;
  }

 private:
  bool ahead(std::string_view text) const { return source_.substr(next_).starts_with(text); }
  char peek(size_t distance = 0) const {
    return next_ + distance < source_.size() ? source_[next_ + distance] : '\0';
  }
  void advance(size_t distance) { next_ = std::min(next_ + distance, source_.size()); }
  void skip_to(std::string_view end) { next_ = std::min(source_.find(end, next_), source_.size()); }

  // `# LINE "FILE" FLAGS`, where flag 1 enters a file and flag 3 marks it as the system's. Flag 3
  // alone also surrounds a system macro's expansion in the user's code.
  void read_line_marker(std::string_view directive) {
    const size_t open = directive.find('"');
    const size_t close = directive.rfind('"');
    unsigned line = 0;
    if (open == close || open < 3 ||
        std::from_chars(&directive[2], &directive[open], line).ec != std::errc{}) {
      return;
    }
    place_.file = directive.substr(open + 1, close - open - 1);
    place_.line = line - 1;
    if (directive.substr(close + 1).starts_with(" 1 3")) system_headers_.insert(place_.file);
    place_.in_system_header = system_headers_.contains(place_.file);
  }

  TokenKind skip_comment() {
    advance(2);
    skip_to("*/");
    advance(2);
    return TokenKind::punctuation;
  }

  void skip_quoted() {
    const char quote = peek();
    for (advance(1); next_ < source_.size() && peek() != quote && peek() != '\n';) {
      advance(peek() == '\\' ? 2 : 1);
    }
    if (peek() == quote) advance(1);
  }

  void skip_raw_string() {
    const size_t delimiter = next_ + 1;
    skip_to("(");
    const std::string end = ')' + std::string(source_.substr(delimiter, next_ - delimiter)) + '"';
    skip_to(end);
    advance(end.size());
  }

  TokenKind skip_token() {
    const size_t start = next_;
    if (peek() == '"' || peek() == '\'') {
      skip_quoted();
      return TokenKind::literal;
    }
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
      while (is_word_letter(peek()) || peek() == '.' ||
             (peek() == '\'' && is_word_letter(peek(1)))) {
        advance(1);
      }
      return TokenKind::literal;
    }
    if (!is_word_letter(peek())) {
      advance(ahead("::") || ahead("->") ? 2 : 1);
      return TokenKind::punctuation;
    }
    while (is_word_letter(peek())) advance(1);
    const std::string_view word = source_.substr(start, next_ - start);
    if (peek() != '"' ||
        (word != "R" && word != "u8R" && word != "uR" && word != "UR" && word != "LR")) {
      return TokenKind::word;
    }
    skip_raw_string();
    return TokenKind::literal;
  }

  std::string_view source_;
  bool keep_directives_;
  size_t next_ = 0;
  Token place_{.text = {}, .file = {}, .line = 1};
  std::set<std::string_view> system_headers_;
};

}  // namespace

// Flattened, since for any call that is left the linker may pick an unoptimised copy from another
// library, and a file that includes Thrust has a million tokens.
[[gnu::flatten]] Tokens::Tokens(std::string_view source, bool keep_directives)
    : source_(source), tokens_(Scanner(source, keep_directives).scan()), partners_(size(), size()) {
  std::vector<size_t> open;
  for (size_t index = 0; index < size(); ++index) {
    if (tokens_[index].kind != TokenKind::punctuation) continue;
    if (opens(index)) {
      open.push_back(index);
    } else if (closes(index) && !open.empty()) {
      partners_[index] = open.back();
      partners_[open.back()] = index;
      open.pop_back();
    }
  }
}

std::string Tokens::spelling(size_t first, size_t last) const {
  std::string words;
  for (size_t index = first; index < std::min(last, size()); ++index) {
    const std::string_view previous = (*this)[index - 1].text;
    if (index != first && previous.end() != tokens_[index].text.begin()) words += ' ';
    words += tokens_[index].text;
  }
  return words;
}

void Tokens::replace(size_t index, std::string text) {
  if (index < size()) edits_.push_back({index, true, std::move(text)});
}

// Blanks keep the rest of the line in its columns, for the compiler's messages.
void Tokens::erase(size_t first, size_t last) {
  for (size_t index = first; index < std::min(last, size()); ++index) {
    std::string blank(tokens_[index].text);
    std::ranges::replace_if(blank, [](char letter) { return letter != '\n'; }, ' ');
    replace(index, blank);
  }
}

void Tokens::insert_after(size_t index, std::string text) {
  if (index < size()) edits_.push_back({index, false, std::move(text)});
}

std::string Tokens::edited() const {
  std::vector<Edit> edits = edits_;
  std::ranges::stable_sort(edits, {},
                           [](const Edit& edit) { return 2 * edit.token + !edit.replaces; });
  std::string result;
  size_t copied = 0;
  for (const Edit& edit : edits) {
    const std::string_view token = tokens_[edit.token].text;
    const size_t start = token.data() - source_.data();
    if (edit.replaces && start < copied) continue;  // the first replacement of a token stands
    result += source_.substr(copied, (edit.replaces ? start : start + token.size()) - copied);
    result += edit.text;
    copied = start + token.size();
  }
  return result += source_.substr(copied);
}

std::vector<Inclusion> inclusions_in(std::string_view preprocessed) {
  std::vector<Inclusion> inclusions;
  std::set<std::string_view> system_headers;
  std::string_view current;
  for (size_t at = 0; (at = preprocessed.find("\n# ", at)) != std::string_view::npos;) {
    ++at;
    const std::string_view marker = preprocessed.substr(at, preprocessed.find('\n', at) - at);
    const size_t open = marker.find('"');
    const size_t close = marker.rfind('"');
    if (open == close) continue;
    const std::string_view file = marker.substr(open + 1, close - open - 1);
    const std::string_view flags = marker.substr(close + 1);
    if (flags.starts_with(" 1 3")) system_headers.insert(file);
    if (flags.starts_with(" 1")) {
      inclusions.push_back(
          {std::string(file), system_headers.contains(file), system_headers.contains(current)});
    }
    current = file;
  }
  return inclusions;
}

}  // namespace emu
