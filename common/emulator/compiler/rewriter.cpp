#include "emulator/compiler/rewriter.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace emu {
namespace {

// The bytes of a built-in vector type that one instruction can move; 0 for any other word.
unsigned vector_size_of(std::string_view word) {
  if (!word.ends_with('2') && !word.ends_with('4')) return 0;
  const unsigned members = word.back() - '0';
  word.remove_suffix(1);
  if (word.starts_with('u')) word.remove_prefix(1);
  constexpr std::pair<std::string_view, unsigned> scalars[] = {
      {"char", 1}, {"short", 2},    {"int", 4},   {"float", 4},
      {"long", 8}, {"longlong", 8}, {"double", 8}};
  for (const auto& [name, size] : scalars) {
    if (word == name) return std::min(members * size, 16u);
  }
  return 0;
}

bool is_allocation(std::string_view word) {
  return word == "cudaMalloc" || word == "cudaMallocManaged" || word == "cudaMallocHost" ||
         word == "cudaHostAlloc" || word == "cudaMallocAsync" || word == "cudaMallocPitch";
}

class Rewriter {
 public:
  Rewriter(std::string_view source, Mode mode) : tokens_(source), mode_(mode) {}

  Rewritten run() {
    for (size_t index = 0; index < tokens_.size(); ++index) {
      if (tokens_.is_word(index)) {
        index = visit_word(index);
      } else if (tokens_.is(index, "<") && tokens_.is(index + 1, "<") &&
                 tokens_.is(index + 2, "<") && !tokens_.is(index - 1, "operator")) {
        if (in_device_code(index)) refuse(index, "launches from device code");
        rewrite_launch(tokens_, index);
        index += 2;
      }
    }
    bool uses_volatile = false;
    for (size_t index = 0; index < tokens_.size() && !uses_volatile; ++index) {
      uses_volatile = tokens_.is(index, "volatile") && !tokens_[index].in_system_header;
    }
    return {tokens_.edited(), refusals_, uses_volatile};
  }

 private:
  // Returns the last token that it has dealt with.
  size_t visit_word(size_t index) {
    const std::string_view word = tokens_[index].text;
    if (word == "__host__" || word == "__noinline__") {
      const bool in_attribute =
          tokens_.is(index - 1, "(") || tokens_.is(index - 1, ",") || tokens_.is(index - 1, "::");
      if (word == "__host__" || !in_attribute) tokens_.erase(index, index + 1);
    } else if (word == "__cluster_dims__") {
      refuse(index, "thread block clusters");
    } else if (word == "__launch_bounds__") {
      tokens_.erase(index, std::max(tokens_.partner(index + 1), index) + 1);
    } else if (word == "__shared__" || word == "__constant__" || word == "__managed__" ||
               (word == "__device__" && declares_variable(tokens_, index))) {
      if (is_variable_template(index)) refuse(index, "templates of device variables");
      return rewrite_variables(tokens_, index, in_device_code(index), mode_);
    } else if (word == "__device__" || word == "__global__") {
      tokens_.erase(index, index + 1);
      if (!tokens_[index].in_system_header && !in_device_code(index)) enter_function(index);
    } else if (in_device_code(index)) {
      return visit_device_word(index);
    } else if (is_allocation(word) && !tokens_[index].in_system_header) {
      name_allocation(index + 1);
    } else if (word == "cudaLaunchKernel" && tokens_.is(index + 1, "(")) {
      drop_void_cast(index + 2);
    }
    return index;
  }

  size_t visit_device_word(size_t index) {
    const std::string_view word = tokens_[index].text;
    if (word == "asm" || word == "__asm__" || word == "__asm") {
      const size_t open = index + (tokens_.is_word(index + 1) ? 2 : 1);
      if (!tokens_.is(open + 1, "\"\"")) refuse(index, "inline PTX");  // "" only binds the compiler
    } else if (word == "return" && tokens_.is(index + 1, ";") && index + 2 != body_end_ &&
               !is_constexpr_ && mode_ == Mode::checked) {
      tokens_.insert_after(index, " ::emu::return_early()");
    } else if (word == "static" && !is_constexpr_ && declares_variable(tokens_, index)) {
      return rewrite_variables(tokens_, index, true, mode_);  // a static local is a device variable
    }
    return index;
  }

  bool in_device_code(size_t index) const { return index > body_begin_ && index < body_end_; }

  // A constexpr one is left as it is, and needs no support.
  bool is_variable_template(size_t qualifier) const {
    size_t start = qualifier;
    while (start > 0 && !tokens_.is(start - 1, ";") && !tokens_.is(start - 1, "{") &&
           !tokens_.is(start - 1, "}"))
      --start;
    if (!tokens_.is(start, "template")) return false;
    while (start < tokens_.size() && !tokens_.is(start, ";") && !tokens_.is(start, "constexpr"))
      ++start;
    return tokens_.is(start, ";");
  }

  // Finds the body of the function that has `__global__` or `__device__` at `qualifier`.
  void enter_function(size_t qualifier) {
    size_t start = qualifier;
    while (tokens_.is_word(start - 1) ||
           (tokens_.is(start - 1, ")") && tokens_.partner(start - 1) < start &&
            tokens_.is(tokens_.partner(start - 1) - 1, "__launch_bounds__"))) {
      start = tokens_.is_word(start - 1) ? start - 1 : tokens_.partner(start - 1);
    }
    std::string bounds;
    bool is_constexpr = tokens_.is(start - 1, "]");  // a lambda may be, without saying so
    bool initialises_members = false;
    size_t open = start;
    for (; open < tokens_.size() && !tokens_.is(open, ";"); ++open) {
      is_constexpr = is_constexpr || tokens_.is(open, "constexpr") || tokens_.is(open, "consteval");
      initialises_members = initialises_members || tokens_.is(open, ":");
      if (tokens_.is(open, "__launch_bounds__")) {
        bounds = ", " + tokens_.spelling(open + 2, tokens_.partner(open + 1));
      }
      if (tokens_.is(open, "{") && !(initialises_members && tokens_.is_word(open - 1))) break;
      if (tokens_.opens(open)) open = tokens_.partner(open);
    }
    if (!tokens_.is(open, "{") || bounds.find('\n') != std::string::npos) return;

    body_begin_ = open;
    body_end_ = tokens_.partner(open);
    is_constexpr_ = is_constexpr;
    if (mode_ == Mode::fast) return;
    if (tokens_.is(qualifier, "__global__")) {
      tokens_.insert_after(open, "::emu::enter_kernel(__func__" + bounds + ");");
    }
    unsigned vector_size = 0;
    for (size_t index = start; index < body_end_; ++index) {
      vector_size = std::max(vector_size, vector_size_of(tokens_[index].text));
    }
    if (vector_size != 0 && !is_constexpr) {
      tokens_.insert_after(open, fmt::format("::emu::uses_vectors({});", vector_size));
    }
  }

  // cudaMalloc((void**)&d_values, ...) allocates "d_values".
  void name_allocation(size_t open) {
    if (!tokens_.is(open, "(")) return;
    size_t ampersand = 0;
    size_t index = open + 1;
    for (int depth = 0; index < tokens_.partner(open); ++index) {
      depth += tokens_.opens(index) - tokens_.closes(index);
      if (tokens_.is(index, "&") && ampersand == 0) ampersand = index;
      if (depth == 0 && tokens_.is(index, ",")) break;
    }
    if (ampersand == 0 || !tokens_.is(index, ",")) return;
    size_t name = ampersand + (tokens_.is(ampersand + 1, "(") ? 2 : 1);
    while (tokens_.is(name + 1, ".") || tokens_.is(name + 1, "->")) name += 2;
    if (!tokens_.is_word(name)) return;
    tokens_.insert_after(open, fmt::format("::emu::named(\"{}\", ", tokens_[name].text));
    tokens_.insert_after(index - 1, ")");
  }

  // The emulator needs a kernel's type to unpack its arguments.
  void drop_void_cast(size_t open) {
    const size_t type = open + (tokens_.is(open + 1, "const") ? 2 : 1);
    if (tokens_.is(open, "(") && tokens_.is(type, "void") && tokens_.partner(open) == type + 2)
      tokens_.erase(open, type + 3);
  }

  void refuse(size_t index, std::string_view feature) {
    refusals_.push_back(
        {fmt::format("{}:{}", tokens_[index].file, tokens_[index].line), std::string(feature)});
  }

  Tokens tokens_;
  Mode mode_;
  std::vector<Refusal> refusals_;
  size_t body_begin_ = 0;  // of the device function that the user wrote last
  size_t body_end_ = 0;
  bool is_constexpr_ = false;
};

}  // namespace

Rewritten rewrite(std::string_view preprocessed, Mode mode) {
  return Rewriter(preprocessed, mode).run();
}

}  // namespace emu
