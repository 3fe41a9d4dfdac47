#include "emulator/compiler/own_code.hpp"

#include <set>

#include "base/text.hpp"

namespace emu {
namespace {

constexpr const char* posing = "passing code off as a system header";

class AuthorFinder {
 public:
  AuthorFinder(const sys::Path& source, const sys::Path& emulator_folder)
      : emulator_(weakly_canonical(emulator_folder)), own_files_{source} {}

  OwnCode run(const Tokens& tokens, std::string_view preprocessed) {
    const char* read = preprocessed.data();
    for (size_t index = 0; index < tokens.size(); ++index) {
      const Token& token = tokens[index];
      read_gap({read, token.text.data()});
      read = token.text.data() + token.text.size();
      line_ = token.line;
      if (main_markers_ < 2) own_.first_token = index + 1;
      own_.authors.push_back(nesting_.back());
      if (token.in_system_header && in_own_file()) refuse(posing);
    }
    read_gap({read, preprocessed.data() + preprocessed.size()});
    for (const sys::Path& file : own_files_) read_own_file(file);
    return std::move(own_);
  }

 private:
  bool in_own_file() const { return nesting_.back() == Author::user; }
  std::string place() const { return fmt::format("{}:{}", file_, line_); }

  void refuse(const std::string& feature) {
    if (own_.refusals.empty() || own_.refusals.back().feature != feature) {
      own_.refusals.push_back({place(), feature});
    }
  }

  // Only blanks and directives lie between two tokens.
  void read_gap(std::string_view gap) {
    for (size_t at = 0; at < gap.size(); ++at) {
      line_ += gap[at] == '\n';
      if (gap[at] != '#') continue;
      const std::string_view directive = gap.substr(at, gap.find('\n', at) - at);
      if (at > 0 && gap[at - 1] != '\n' && !directive.starts_with("#pragma")) {
        refuse("directives that a macro produces");  // clang would obey them on its second reading
      } else if (directive.starts_with("# ") && directive.find('"') != std::string_view::npos) {
        read_marker(directive);
      } else if (in_own_file()) {
        own_.pragmas.push_back({directive, place()});
      }
      at += directive.size() - 1;
    }
  }

  // `# LINE "FILE" FLAGS`: flag 1 enters a file, 2 returns to one, and 3 marks it as the system's.
  void read_marker(std::string_view marker) {
    const size_t open = marker.find('"');
    const size_t close = marker.rfind('"');
    const std::string_view file = marker.substr(open + 1, close - open - 1);
    const std::string_view flags = marker.substr(close + 1);
    if (flags.starts_with(" 1")) enter(file, flags.starts_with(" 1 3"));
    if (flags.starts_with(" 2") && nesting_.size() > 1) nesting_.pop_back();
    file_ = file;
    line_ = std::strtoul(&marker[2], nullptr, 10) - 1;
    // The main file is named first of all, and again after the headers of the command line.
    if (main_markers_ == 0) main_file_ = file;
    main_markers_ += file == main_file_;
    if (flags.starts_with(" 2 3") && in_own_file() && main_markers_ >= 2) refuse(posing);
  }

  void enter(std::string_view name, bool is_system) {
    const bool is_internal =
        in_own_file() && main_markers_ >= 2 && refuse_if_internal(name, is_system);
    const bool is_emulator = is_system && name.find("/emulator/include/") != std::string_view::npos;
    nesting_.push_back(is_emulator                                  ? Author::emulator
                       : is_system || is_internal || !in_own_file() ? Author::system
                                                                    : Author::user);
    if (in_own_file()) own_files_.insert(name);
  }

  bool refuse_if_internal(std::string_view name, bool is_system) {
    std::error_code ignored;
    const std::string header = std::filesystem::weakly_canonical(name, ignored)
                                   .lexically_relative(emulator_.parent_path());
    const bool is_internal =
        is_system ? header.starts_with("emulator/include/emu/")
                  : header.starts_with("emulator/") || header.starts_with("harness/");
    if (is_internal) refuse("the internal header " + header);
    return is_internal;
  }

  // For what the preprocessor obeys without leaving a trace.
  void read_own_file(const sys::Path& file) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) return;
    std::string text = sys::without_byte_order_mark(sys::read_file(file));
    sys::replace_all(text, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    sys::replace_all(text, "\\\n", "");
    sys::replace_all(text, "%:", "#");
    const Tokens tokens(text, true);
    file_ = file.native();
    for (size_t index = 0; index < tokens.size(); ++index) {
      line_ = tokens[index].line;
      const std::string_view word = tokens[index].text;
      const bool is_directive = word == "#" && tokens[index - 1].line != line_;
      const auto goes_on =
          [&](size_t at) {  // g++ splices lines even with blanks after the backslash
            return tokens[at].kind == TokenKind::literal || tokens.is(at, "\\");
          };
      if (is_directive && goes_on(index + 1) &&
          (tokens.is(index + 1, "\\") || tokens.is(index + 2, "\\") || goes_on(index + 3))) {
        refuse(fmt::format("{}, by a line marker with flags", posing));
      }
      if ((word == "system_header" && tokens.is_word(index - 1)) ||
          (tokens.is(index - 2, "_Pragma") && word.find("system_header") != word.npos)) {
        refuse(fmt::format("{}, by #pragma system_header", posing));
      }
      // Most of these were included ahead of the program, and are not entered again.
      if (is_directive && tokens.is(index + 1, "include")) {
        const std::string name =
            tokens.spelling(index + 2, index + (tokens.is(index + 2, "<") ? 9 : 3));
        if (name.size() < 2) continue;
        const std::string header = name.substr(1, name.size() - 2);
        const auto is_meant = [&](const sys::Path& own) { return own.native().ends_with(header); };
        if (header.starts_with("emu/") && exists(emulator_ / "include" / header, ignored) &&
            std::ranges::none_of(own_files_, is_meant)) {
          refuse("the internal header emulator/include/" + header);
        }
      }
    }
  }

  const sys::Path emulator_;
  std::set<sys::Path> own_files_;
  OwnCode own_;
  std::vector<Author> nesting_ = {Author::user};
  std::string_view main_file_;
  unsigned main_markers_ = 0;
  std::string_view file_;
  unsigned line_ = 0;
};

}  // namespace

OwnCode find_own_code(const Tokens& tokens, std::string_view preprocessed, const sys::Path& source,
                      const sys::Path& emulator_folder) {
  return AuthorFinder(source, emulator_folder).run(tokens, preprocessed);
}

}  // namespace emu
