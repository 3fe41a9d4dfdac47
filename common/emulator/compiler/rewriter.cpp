#include "emulator/compiler/rewriter.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "emulator/compiler/library_checks.hpp"
#include "emulator/compiler/plant_checks.hpp"
#include "emulator/compiler/ptx.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace emu {
namespace {

// The bytes of a built-in vector type that one instruction can move; 0 for any other word.
unsigned vector_size_of(std::string_view word) {
  if (word.ends_with("half2") || word.ends_with("bfloat162")) return 4;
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

class Rewriter {
 public:
  Rewriter(std::string_view source, Mode mode) : tokens_(source), mode_(mode) {}

  Rewritten run() {
    examines_masks_ = program_says("__ffs __clz __fns __match_any_sync");
    for (size_t index = 0; index < tokens_.size(); ++index) {
      if (tokens_.is_word(index)) {
        if (has_cub_) narrow_reduction_vector(tokens_, index);
        index = visit_word(index);
      } else if (tokens_.is(index, "<") && tokens_.is(index + 1, "<") &&
                 tokens_.is(index + 2, "<") && !tokens_.is(index - 1, "operator")) {
        if (in_device_code(index) && !tokens_[index].in_system_header)
          refuse(index, "launches from device code");
        rewrite_launch(tokens_, index);
        index += 2;
      } else if (tokens_.is(index, "{") && tokens_.is(index - 1, ")") && has_cub_ &&
                 mode_ == Mode::checked && tokens_[index].in_system_header) {
        plant_operator_check(tokens_, index);
      }
    }
    return {tokens_.edited(), refusals_, has_cub_,
            has_library_kernels_ || program_says("volatile")};
  }

 private:
  bool program_says(std::string_view words) const {
    for (size_t index = 0; index < tokens_.size(); ++index) {
      if (!tokens_[index].in_system_header && is_among(tokens_[index].text, words)) return true;
    }
    return false;
  }

  // Returns the last token that it has dealt with.
  size_t visit_word(size_t index) {
    const std::string_view word = tokens_[index].text;
    if (word == "cub" && tokens_.is(index - 1, "namespace") && tokens_[index].in_system_header)
      has_cub_ = true;
    if (word == "__host__" || word == "__noinline__") {
      const bool in_attribute =
          tokens_.is(index - 1, "(") || tokens_.is(index - 1, ",") || tokens_.is(index - 1, "::");
      if (word == "__host__" || !in_attribute) tokens_.erase(index, index + 1);
    } else if (word == "__cluster_dims__") {
      refuse(index, "thread block clusters");
    } else if (word == "__launch_bounds__") {
      tokens_.erase(index, std::max(tokens_.partner(index + 1), index) + 1);
    } else if (word == "__shared__" || word == "__constant__" || word == "__managed__" ||
               (word == "__device__" && !tokens_[index].in_system_header &&
                declares_variable(tokens_, index))) {
      if (is_variable_template(index)) refuse(index, "templates of device variables");
      return rewrite_variables(tokens_, index, in_device_code(index), mode_);
    } else if (word == "__device__" || word == "__global__") {
      tokens_.erase(index, index + 1);
      if (!in_device_code(index)) enter_function(index, word == "__global__");
    } else if (word == "void" && tokens_.is(index - 2, "<") && tokens_.is(index - 1, ">") &&
               kernels_.contains(tokens_[index + 1].text)) {
      enter_function(index, true);  // a kernel's specialisation need not repeat the mark
    } else if (in_device_code(index) && is_among(word, "asm __asm__ __asm")) {
      std::string refused;
      const size_t last = rewrite_ptx(tokens_, index, refused);
      if (!refused.empty()) refuse(index, refused);
      return last;
    } else if (in_device_code(index) && !tokens_[index].in_system_header) {
      return visit_device_word(index);
    } else if (!tokens_[index].in_system_header) {
      plant_allocation_name(tokens_, index);
      if (mode_ == Mode::checked) plant_copy_size(tokens_, index);
      if (word == "void") keep_kernel_type(index);
    }
    return index;
  }

  size_t visit_device_word(size_t index) {
    const std::string_view word = tokens_[index].text;
    if (word == "return" && tokens_.is(index + 1, ";") && index + 2 != body_end_ &&
        !is_constexpr_ && mode_ == Mode::checked) {
      tokens_.insert_after(index, " ::emu::return_early()");
    } else if (word == "static" && !is_constexpr_ && declares_variable(tokens_, index)) {
      return rewrite_variables(tokens_, index, true, mode_);  // a static local is a device variable
    } else if (word == "printf") {
      redirect_call(index, "checked_printf");
    } else if (word == "__activemask" && !examines_masks_) {
      redirect_call(index, "lanes_taken_for_granted");
    }
    return index;
  }

  void redirect_call(size_t function, std::string_view checked) {
    size_t first = function - (tokens_.is(function - 1, "::") ? 1 : 0);
    if (first != function && tokens_.is(first - 1, "std")) --first;
    if (mode_ == Mode::fast || !tokens_.is(function + 1, "(") ||
        is_among(tokens_[first - 1].text, ". -> ::") ||
        (tokens_.is(first, "::") && tokens_.is_word(first - 1))) {
      return;
    }
    tokens_.erase(first, function);
    tokens_.replace(function, fmt::format(" ::emu::{}", checked));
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
  void enter_function(size_t qualifier, bool is_kernel) {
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
      if (is_kernel && tokens_.is(open + 1, "(")) kernels_.insert(tokens_[open].text);
      if (tokens_.is(open, "{") && !(initialises_members && tokens_.is_word(open - 1))) break;
      if (tokens_.opens(open)) open = tokens_.partner(open);
    }
    if (!tokens_.is(open, "{") || bounds.find('\n') != std::string::npos) return;

    body_begin_ = open;
    body_end_ = tokens_.partner(open);
    is_constexpr_ = is_constexpr;
    if (is_kernel) {
      tokens_.insert_after(open, "if (!::emu::enter_kernel(__func__" + bounds + ")) return;");
    }
    const bool is_library = tokens_[qualifier].in_system_header;
    has_library_kernels_ = has_library_kernels_ || (is_library && is_kernel);
    if (mode_ == Mode::fast || is_library) return;
    if (is_kernel) plant_pointer_parameters(tokens_, start, open);
    if (!is_constexpr) plant_unset_locals(tokens_, open);
    unsigned vector_size = 0;
    for (size_t index = start; index < body_end_; ++index) {
      vector_size = std::max(vector_size, vector_size_of(tokens_[index].text));
    }
    if (vector_size != 0 && !is_constexpr) {
      tokens_.insert_after(open, fmt::format("::emu::uses_vectors({});", vector_size));
    }
  }

  // The emulator needs a kernel's type to unpack its arguments, so a cast to void* must note it.
  void keep_kernel_type(size_t type) {
    const size_t open = type - (tokens_.is(type - 1, "const") ? 2 : 1);
    const bool is_named_cast = tokens_.is(open - 1, "reinterpret_cast");
    if (!tokens_.is(type + 1, "*") ||
        !(is_named_cast ? tokens_.is(type + 2, ">")
                        : tokens_.is(open, "(") && tokens_.is(type + 2, ")"))) {
      return;
    }
    size_t operand = type + 3;
    while (is_among(tokens_[operand].text, "( &")) ++operand;
    while (tokens_.is(operand + 1, "::")) operand += 2;
    const std::string_view called = tokens_[open - (is_named_cast ? 3 : 2)].text;
    if (!kernels_.contains(tokens_[operand].text) &&
        !is_among(called, "cudaLaunchKernel cudaLaunchCooperativeKernel")) {
      return;
    }
    if (is_named_cast) {
      tokens_.erase(open - 1, open);
      tokens_.replace(open, "(");
    }
    tokens_.replace(type + 2, ")(::emu::AnyKernel)");
  }

  void refuse(size_t index, std::string_view feature) {
    refusals_.push_back(
        {fmt::format("{}:{}", tokens_[index].file, tokens_[index].line), std::string(feature)});
  }

  Tokens tokens_;
  Mode mode_;
  std::vector<Refusal> refusals_;
  size_t body_begin_ = 0;  // of the last device function
  size_t body_end_ = 0;
  bool is_constexpr_ = false;
  bool examines_masks_ = false;
  bool has_cub_ = false;
  bool has_library_kernels_ = false;
  std::set<std::string_view> kernels_;
};

}  // namespace

Rewritten rewrite(std::string_view preprocessed, Mode mode) {
  return Rewriter(preprocessed, mode).run();
}

}  // namespace emu
