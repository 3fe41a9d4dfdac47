#include "emulator/compiler/plant_checks.hpp"

#include "base/text.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace emu {
namespace {

struct Range {
  size_t first;
  size_t last;  // one past it
};

// The parts between the commas of a list. Empty if a `<` leaves it open where they are.
std::vector<Range> split_list(const Tokens& tokens, size_t first, size_t last) {
  if (last >= tokens.size()) return {};
  std::vector<Range> parts = {{first, last}};
  int angles = 0;
  for (size_t at = first; at < last; ++at) {
    if (tokens.opens(at)) at = tokens.partner(at);
    if (tokens.is(at, "<") && tokens.is(at + 1, "<")) {
      ++at;
    } else if (tokens.is(at, "<") || (tokens.is(at, ">") && angles > 0)) {
      angles += tokens.is(at, "<") ? 1 : -1;
    } else if (tokens.is(at, ",") && angles == 0) {
      parts.back().last = at;
      parts.push_back({at + 1, last});
    }
  }
  return angles == 0 ? parts : std::vector<Range>{};
}

std::vector<Range> arguments_of(const Tokens& tokens, size_t function) {
  if (!tokens.is(function + 1, "(")) return {};
  return split_list(tokens, function + 2, tokens.partner(function + 1));
}

// Past the type and the stars, if `range` begins like a declaration of a plain local variable.
size_t declared_name(const Tokens& tokens, Range range) {
  constexpr std::string_view others =
      "return goto else do delete new throw case default using typedef struct class union enum "
      "static extern thread_local const constexpr namespace template sizeof asm operator and or "
      "xor not not_eq compl bitand bitor co_* __shared__ __device__ __constant__ __managed__";
  size_t name = tokens.size();
  size_t words = 0;
  for (size_t at = range.first; at < range.last && !is_among(tokens[at].text, "[ = ( {"); ++at) {
    if (is_among(tokens[at].text, "__attribute__ alignas")) {
      at = tokens.partner(at + 1);
    } else if (tokens.is(at, "<") && words > 0) {
      for (int depth = 1; depth > 0 && ++at < range.last;) {
        depth += tokens.is(at, "<") - tokens.is(at, ">");
      }
      name = tokens.size();
    } else if (tokens.is_word(at) && !is_among(tokens[at].text, others)) {
      if (words == 0 && tokens.is(at - 1, "*")) return tokens.size();
      words += !tokens.is(at - 1, "::");
      name = at;
    } else if (!tokens.is(at, "*") && !tokens.is(at, "::")) {
      return tokens.size();
    }
  }
  return words >= 2 && !tokens.is(name - 1, "::") ? name : tokens.size();
}

void plant_after_statement(Tokens& tokens, size_t first, size_t semicolon) {
  std::vector<Range> declarators = split_list(tokens, first, semicolon);
  if (declarators.empty()) return;
  declarators.front().first = declared_name(tokens, declarators.front());
  if (declarators.front().first == tokens.size()) return;
  for (auto [name, last] : declarators) {
    while (tokens.is(name, "*")) ++name;
    size_t end = name + 1;
    while (tokens.is(end, "[")) end = tokens.partner(end) + 1;
    if (end != last || !tokens.is_word(name)) continue;
    tokens.insert_after(
        semicolon,
        fmt::format(
            " ::emu::leave_unset(__builtin_addressof({0}), ::emu::unset_bytes<decltype({0})>);",
            tokens[name].text));
  }
}

// An argument once more, for an operand that is not evaluated.
std::string repeated(const Tokens& tokens, Range argument) {
  const std::string text = tokens.spelling(argument.first, argument.last);
  return text.find_first_of("{\n") == text.npos ? text : "nullptr";
}

}  // namespace

void plant_unset_locals(Tokens& tokens, size_t body) {
  if (tokens.partner(body) == tokens.size()) return;
  size_t first = body + 1;
  for (size_t at = first; at < tokens.partner(body); ++at) {
    if (tokens.is(at, "{")) {
      if (!has_word(tokens, first, at, "struct class union enum")) plant_unset_locals(tokens, at);
      at = tokens.partner(at);
      if (!is_among(tokens[at + 1].text, ", ;")) first = at + 1;
    } else if (tokens.opens(at)) {
      at = tokens.partner(at);
    } else if (tokens.is(at, ";")) {
      plant_after_statement(tokens, first, at);
      first = at + 1;
    }
  }
}

void plant_pointer_parameters(Tokens& tokens, size_t first, size_t body) {
  constexpr std::string_view restrict = "__restrict__ __restrict";
  if (!tokens.is(body - 1, ")") || !has_word(tokens, first, body, restrict)) return;
  std::string pointers;
  int count = 0;
  for (const Range parameter : split_list(tokens, tokens.partner(body - 1) + 1, body - 1)) {
    const std::string_view name = tokens[parameter.last - 1].text;
    const std::string_view before = tokens[parameter.last - 2].text;
    if (!tokens.is_word(parameter.last - 1) || is_among(name, "const volatile __restrict*") ||
        (before != "*" && !is_among(before, restrict))) {
      continue;
    }
    pointers += fmt::format(", \"{0}\", {1:d}, {0}", name, before != "*");
    ++count;
  }
  if (count > 1) {
    tokens.insert_after(body, fmt::format("::emu::pointer_parameters({}{});", count, pointers));
  }
}

// cudaMalloc((void**)&d_values, ...) allocates "d_values".
void plant_allocation_name(Tokens& tokens, size_t function) {
  if (!is_among(tokens[function].text,
                "cudaMalloc cudaMallocManaged cudaMallocHost cudaHostAlloc cudaMallocAsync "
                "cudaMallocPitch")) {
    return;
  }
  const std::vector<Range> arguments = arguments_of(tokens, function);
  if (arguments.size() < 2) return;
  Range address = arguments.front();
  while (address.first < address.last && !tokens.is(address.first, "&")) ++address.first;
  size_t name = address.first + (tokens.is(address.first + 1, "(") ? 2 : 1);
  while (tokens.is(name + 1, ".") || tokens.is(name + 1, "->")) name += 2;
  if (name >= address.last || !tokens.is_word(name)) return;
  while (tokens.is(address.last - 1, ")") && tokens.partner(address.last - 1) < address.first) {
    --address.last;
  }
  // Anything more than a variable or an element may not stand alone.
  const bool is_plain = !has_word(tokens, address.first, address.last, "? : , < >");
  tokens.insert_after(function + 1, fmt::format("::emu::named<decltype({})>(\"{}\", ",
                                                is_plain ? repeated(tokens, address) : "nullptr",
                                                tokens[name].text));
  tokens.insert_after(arguments.front().last - 1, ")");
}

void plant_copy_size(Tokens& tokens, size_t function) {
  const std::string_view name = tokens[function].text;
  if (!is_among(name,
                "cudaMemcpy cudaMemcpyAsync cudaMemset cudaMemsetAsync cudaMemcpyToSymbol* "
                "cudaMemcpyFromSymbol*") ||
      tokens.is(function - 1, "cudaError_t")) {
    return;
  }
  const std::vector<Range> arguments = arguments_of(tokens, function);
  if (arguments.size() < 3) return;
  const bool is_address[] = {
      !name.starts_with("cudaMemcpyTo"),
      !name.starts_with("cudaMemcpyFrom") && !name.starts_with("cudaMemset")};
  const Range size = arguments[2];
  std::string spelling = has_word(tokens, size.first, size.last, "sizeof") ? "1" : "0";
  std::string extents;
  for (const size_t end : {0, 1}) {
    const std::string pointer = is_address[end] ? repeated(tokens, arguments[end]) : "nullptr";
    extents +=
        pointer == "nullptr" ? "-1, " : fmt::format("__builtin_object_size({}, 0), ", pointer);
    if (const std::string text = tokens.spelling(size.first, size.last);
        text == "sizeof " + pointer || text == fmt::format("sizeof({})", pointer)) {
      spelling = fmt::format("1 + ::std::is_pointer_v<decltype({})>", pointer);
    }
  }
  tokens.insert_after(size.first - 1,
                      fmt::format("::emu::sized(::emu::SizeSpelling({}), {}", spelling, extents));
  tokens.insert_after(size.last - 1, ")");
}

}  // namespace emu
