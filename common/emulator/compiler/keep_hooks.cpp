#include "emulator/compiler/keep_hooks.hpp"

#include "base/text.hpp"
#include "emulator/compiler/assembly.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace emu {
namespace {

// Blanked out in system headers too, where a macro of the user's can put them.
constexpr std::string_view unhooking_attributes =
    "no_sanitize* disable_sanitizer_instrumentation no_address_safety_analysis "
    "no_instrument_function no_profile_instrument_function optimize optnone minsize section naked "
    "address_space copy";
// An inlined function has the hooks of its caller, and some of the emulator's callers have none.
constexpr std::string_view inlining_attributes = "always_inline flatten target_clones nodebug";
constexpr std::string_view renaming_attributes = "alias weakref ifunc symver";

constexpr std::string_view hooked_builtins =
    "__builtin_memcpy __builtin_memmove __builtin_memset __builtin_memcmp";
// They touch memory where no hook sees it, and a GPU has none of them.
constexpr std::string_view unhooked_functions =
    "__atomic_* __sync_* __c11_atomic_* bcopy bzero explicit_bzero bcmp mempcpy __mempcpy memccpy "
    "memchr memrchr rawmemchr memmem memfrob swab wmemcpy wmempcpy wmemmove wmemset wmemcmp "
    "wmemchr "
    "wcscpy wcsncpy strcpy strncpy stpcpy "
    "stpncpy strcat strncat qsort qsort_r __memcpy_chk __memmove_chk __mempcpy_chk __memset_chk "
    "memcpy_inline memset_inline ia32_movnt* ia32_maskmov* _mm_stream* _mm_maskmove* dlsym dlvsym";

class HookKeeper {
 public:
  HookKeeper(std::string_view preprocessed, const sys::Path& source, const sys::Path& emulator)
      : preprocessed_(preprocessed),
        tokens_(preprocessed),
        own_(find_own_code(tokens_, preprocessed, source, emulator)),
        sides_(find_sides(tokens_, own_)),
        has_memcpy_(source.extension() == ".cu") {}

  Rewritten run() {
    for (size_t index = 0; index < tokens_.size() && !uses_intrinsics_; ++index) {
      uses_intrinsics_ = is_own(index) && tokens_[index].text.starts_with("_mm");
    }
    for (size_t index = 0; index < tokens_.size(); ++index) {
      if (own_.authors[index] == Author::emulator) continue;
      if (tokens_.is(index, "__attribute__") || tokens_.is(index, "__attribute")) {
        visit_attributes(index + 3);
      } else if (const size_t first = square_at(index);
                 first != 0 && square_at(index + first) != 0) {
        visit_attributes(index + first + square_at(index + first));
      } else if (tokens_.is_word(index) && is_own(index)) {
        visit_word(index);
      }
    }
    std::string source = tokens_.edited();
    // No edit has changed a length, so each pragma is where it was.
    for (const Pragma& pragma : own_.pragmas) {
      const size_t length = pragma.text.size();
      if (!keeps(pragma))
        source.replace(pragma.text.data() - preprocessed_.data(), length, length, ' ');
    }
    return {source, own_.refusals};
  }

 private:
  bool is_own(size_t index) const { return own_.authors[index] == Author::user; }

  // How many tokens spell an opening square bracket here: `[`, or the digraph `<:`.
  size_t square_at(size_t index) const {
    return tokens_.is(index, "[")                                 ? 1
           : tokens_.is(index, "<") && tokens_.is(index + 1, ":") ? 2
                                                                  : 0;
  }

  // An empty place in a list of attributes is valid, in both syntaxes.
  void visit_attributes(size_t index) {
    for (; tokens_.is_word(index) || is_among(tokens_[index].text, ", : ::"); ++index) {
      std::string_view name = tokens_[index].text;
      if (name.size() > 4 && name.starts_with("__") && name.ends_with("__")) {
        name = name.substr(2, name.size() - 4);
      }
      const size_t first = tokens_.is(index - 1, "::") ? index - 2 : index;
      const bool own = is_own(index);
      if (own && is_among(name, renaming_attributes)) {
        refuse(index, fmt::format("the attribute {}", name));
      }
      if (tokens_.is(index + 1, "(")) index = tokens_.partner(index + 1);
      if (is_among(name, unhooking_attributes) ||
          (own &&
           (is_among(name, inlining_attributes) || (name == "target" && !uses_intrinsics_)))) {
        tokens_.erase(first, index + 1);
      }
    }
  }

  bool keeps(const Pragma& pragma) {
    const Tokens words(pragma.text, true);
    if (is_among(words[2].text, "weak redefine_extname")) {
      own_.refusals.push_back({pragma.place, fmt::format("#pragma {}", words[2].text)});
    }
    if (uses_intrinsics_ && words.is(3, "target")) return true;
    return !is_among(words[2].text, "GCC clang") ||
           !is_among(words[3].text, "optimize target attribute section");
  }

  void visit_word(size_t index) {
    const std::string_view word = tokens_[index].text;
    if (is_reserved_symbol(word)) {
      refuse(index, fmt::format("the use of its own symbol {}", word));
    } else if (word == "namespace") {
      for (size_t at = index; at < tokens_.size() && !is_among(tokens_[at].text, "{ ;"); ++at) {
        is_step_ = is_step_ || (index < own_.first_token && tokens_.is(at, "course"));
        if (!tokens_.is(at + 1, "::")) visit_namespace(at);
        // The libraries are trusted with what a step is not.
        if (is_step_ && is_among(tokens_[at].text, "cub thrust") && at == index + 1 &&
            !tokens_.is(index - 1, "using")) {
          refuse(at, fmt::format("a step's own code in the namespace {}", tokens_[at].text));
        }
      }
    } else if (tokens_.is(index + 1, "::")) {
      if (tokens_.spelling(index, index + 3) != "emu::on_device")
        visit_namespace(index);  // views.hpp
    } else if (is_among(word, "asm __asm __asm__")) {
      const std::string feature = refused_in_assembly(tokens_, index, sides_[index]);
      if (!feature.empty()) refuse(index, feature);
    } else if (has_memcpy_ && is_among(word, hooked_builtins)) {
      // g++ expands the builtin in place, after it has put in the hooks.
      const std::string_view scope = tokens_.is(index - 1, "::") ? "" : "::";
      tokens_.replace(index, fmt::format("{:>10}{}", scope, word.substr(10)));
    } else if ((is_step_ || sides_[index] != Side::host) && is_unhooked_function(index)) {
      refuse(index, fmt::format("{} in a kernel or a step", word));
    }
  }

  bool is_unhooked_function(size_t index) const {
    std::string_view word = tokens_[index].text;
    if (word.starts_with("__builtin_")) word.remove_prefix(10);
    if (word.starts_with("atomic")) {
      return tokens_.is(index - 2, "std") && !tokens_.is(index - 4, "cuda");
    }
    // A variable or a member may have such a name.
    return is_among(word, unhooked_functions) && !is_among(tokens_[index - 1].text, ". ->") &&
           tokens_.is(index + 1, "(");
  }

  void visit_namespace(size_t index) {
    const std::string_view name = tokens_[index].text;
    if (is_among(name, "emu emu_device") ||
        (name == "course" && is_step_ && index >= own_.first_token)) {
      refuse(index, fmt::format("the use of the internal namespace {}", name));
    }
  }

  void refuse(size_t index, const std::string& feature) {
    own_.refusals.push_back(
        {fmt::format("{}:{}", tokens_[index].file, tokens_[index].line), feature});
  }

  std::string_view preprocessed_;
  Tokens tokens_;
  OwnCode own_;
  std::vector<Side> sides_;
  bool has_memcpy_;               // cuda_runtime.h declares it
  bool is_step_ = false;          // the harness's namespace was opened ahead of the program
  bool uses_intrinsics_ = false;  // the host's SIMD intrinsics do not compile without their target
};

}  // namespace

Rewritten keep_hooks(std::string_view preprocessed, const sys::Path& source,
                     const sys::Path& emulator_folder) {
  return HookKeeper(preprocessed, source, emulator_folder).run();
}

}  // namespace emu
