#include "emulator/compiler/execution_spaces.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "emulator/compiler/tokens.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace emu {
namespace {

enum class Runs : uint8_t { anywhere, on_host, on_device, as_kernel };

// Most of the standard library is constexpr or has a device version, so only these are refused.
constexpr std::string_view host_functions =
    "rand srand random drand48 puts putchar fprintf sprintf snprintf scanf fflush fopen exit "
    "strlen strcmp atoi calloc realloc sort stable_sort";
// Much of the rest of the runtime API has a device version, for kernels that launch kernels.
constexpr std::string_view host_api =
    "cudaDeviceSynchronize cudaStreamSynchronize cudaMemcpy cudaMemset";
constexpr std::string_view host_classes[] = {"std::vector<", "basic_string<", "std::basic_ostream<",
                                             "std::map<",    "std::set<",     "std::unordered_"};
constexpr std::string_view device_functions =
    "__syncthreads* __syncwarp __threadfence* __shfl_* __ballot_sync __any_sync __all_sync "
    "__activemask __ldg __popc __popcll __ffs __clz atomicAdd atomicSub atomicExch atomicMin "
    "atomicMax atomicCAS atomicInc atomicAnd atomicOr";

// The text between the quotes that follow `key` in a line of the graph.
std::string_view field_of(std::string_view line, std::string_view key) {
  const size_t found = line.find(key);
  if (found == line.npos) return {};
  line.remove_prefix(found + key.size());
  return line.substr(0, line.find('"'));
}

std::string_view without_column(std::string_view place) {
  return place.substr(0, place.rfind(':'));
}

struct Function {
  std::string_view signature;
  std::string_view place;  // FILE:LINE

  // "T A<T>::f(T) [with T = int]" has "T A<T>::f" before its parameters.
  std::string_view head() const {
    const std::string_view whole = signature.substr(0, signature.find(" [with "));
    size_t at = whole.rfind(')');
    for (int depth = 0; at < whole.size(); --at) {
      if ((depth += (whole[at] == ')') - (whole[at] == '(')) == 0) break;
    }
    return whole.substr(0, at);
  }
  std::string_view name() const {
    if (head().find("operator") != signature.npos) return "operator";
    return head().substr(head().find_last_of(" :*&~") + 1);
  }
  bool is_lambda() const { return signature.substr(0, signature.find(" [with ")).ends_with(")>"); }
};

class Spaces {
 public:
  explicit Spaces(std::string_view preprocessed) : tokens_(preprocessed) {
    for (size_t index = 0; index < tokens_.size(); ++index) {
      const Token& token = tokens_[index];
      if (token.in_system_header) continue;
      if (token.line != tokens_[index - 1].line || token.file != tokens_[index - 1].file) {
        lines_.emplace(place_of(index), index);
      }
      if (is_among(token.text, "__device__ __global__")) note_marked(index);
    }
  }

  bool is_own(std::string_view place) const { return lines_.contains(place); }

  Runs of(const Function& function) const {
    if (!is_own(function.place)) return of_library(function);
    std::optional<Runs> agreed;
    const auto [first, last] = lines_.equal_range(function.place);
    for (auto line = first; line != last; ++line) {
      for (size_t at = line->second; tokens_[at].line == tokens_[line->second].line; ++at) {
        if (function.is_lambda() ? !tokens_.is(at, "]") : !declares(at, function.name())) continue;
        const Runs runs = function.is_lambda() ? around(at) : of_declaration(at);
        if (agreed.value_or(runs) != runs) return Runs::anywhere;
        agreed = runs;
      }
    }
    return agreed.value_or(Runs::anywhere);
  }

  // The first place where a host function reads `variable`, such as blockDim. Many programs have a
  // variable of their own with such a name, and then there is none. Only the functions that begin
  // at a place in `compiled` count, since nvcc lets an unused inline function pass.
  std::string read_by_host(std::string_view variable,
                           const std::set<std::string_view>& compiled) const {
    std::string place;
    for (size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].in_system_header || !tokens_.is(at, variable) ||
          is_among(tokens_[at - 1].text, ". ->")) {
        continue;
      }
      if (!tokens_.is(at + 1, ".")) return "";
      if (!place.empty() || body_around(at) != nullptr) continue;
      const std::optional<size_t> function = host_function_around(at);
      if (function && compiled.contains(place_of(*function))) place = place_of(at);
    }
    return place;
  }

 private:
  struct Body {
    size_t open;
    bool is_device_only;
  };

  static Runs of_library(const Function& function) {
    const std::string_view head = function.head();
    if (function.place.find("/emulator/include/") != head.npos) {
      if (is_among(function.name(), host_api)) return Runs::on_host;
      return is_among(function.name(), device_functions) ? Runs::on_device : Runs::anywhere;
    }
    const std::string_view owner = head.substr(0, head.rfind("::"));
    const bool is_member = std::ranges::any_of(
        host_classes, [&](std::string_view name) { return owner.find(name) != owner.npos; });
    return is_member || is_among(function.name(), host_functions) ? Runs::on_host : Runs::anywhere;
  }

  size_t start_of(size_t at) const {
    for (; at > 0 && !is_among(tokens_[at - 1].text, "; { }"); --at) {
      if (tokens_.closes(at - 1)) at = std::min(tokens_.partner(at - 1) + 1, at);
    }
    return at;
  }

  // The brace that opens the body, or the semicolon.
  size_t end_of_head(size_t at) const {
    for (bool initialises = false; at < tokens_.size() && !tokens_.is(at, ";"); ++at) {
      initialises = initialises || tokens_.is(at, ":");
      if (tokens_.is(at, "{") && !(initialises && tokens_.is_word(at - 1))) break;
      if (tokens_.opens(at)) at = tokens_.partner(at);
    }
    return at;
  }

  void note_marked(size_t mark) {
    const size_t end = end_of_head(mark);
    if (tokens_.is(end, "{")) {
      bodies_.push_back({end, !has_word(tokens_, start_of(mark), end, "__host__")});
      return;
    }
    for (size_t at = mark; at < std::min(end, tokens_.size()); ++at) {
      if (declares(at, tokens_[at].text)) prototypes_.insert(tokens_[at].text);
    }
  }

  bool declares(size_t at, std::string_view name) const {
    return tokens_.is(at, name) && (name == "operator" || is_among(tokens_[at + 1].text, "( <"));
  }

  const Body* body_around(size_t at) const {
    const auto found = std::ranges::find_if(bodies_, [&](const Body& body) {
      return body.open < at && at < tokens_.partner(body.open);
    });
    return found == bodies_.end() ? nullptr : &*found;
  }

  // The name of the outermost function around a token, if that is a plain one of the host's.
  std::optional<size_t> host_function_around(size_t at) const {
    std::optional<size_t> found;
    for (size_t open = at; open-- > 0 && !tokens_[open].in_system_header;) {
      const size_t head_end = open - (is_among(tokens_[open - 1].text, "const noexcept") ? 2 : 1);
      if (tokens_.closes(open)) {
        open = std::min(tokens_.partner(open), open);
      } else if (tokens_.is(open, "{") && tokens_.is(head_end, ")")) {
        found = tokens_.partner(head_end) - 1;
      }
    }
    return found && of_declaration(*found) == Runs::on_host ? found : std::nullopt;
  }

  std::string place_of(size_t at) const {
    return fmt::format("{}:{}", tokens_[at].file, tokens_[at].line);
  }

  // For the lambda whose captures end at `at`.
  Runs around(size_t at) const {
    const Body* body = body_around(at);
    if (body != nullptr) return body->is_device_only ? Runs::on_device : Runs::anywhere;
    return has_word(tokens_, at, end_of_head(at), "__device__") || !host_function_around(at)
               ? Runs::anywhere
               : Runs::on_host;
  }

  Runs of_declaration(size_t name) const {
    const size_t start = start_of(name);
    const size_t end = end_of_head(name);
    if (has_word(tokens_, start, name, "__global__")) return Runs::as_kernel;
    if (has_word(tokens_, start, end, "constexpr consteval default") ||
        body_around(name) != nullptr) {
      return Runs::anywhere;
    }
    if (has_word(tokens_, start, name, "__device__")) {
      return has_word(tokens_, start, name, "__host__") ? Runs::anywhere : Runs::on_device;
    }
    // A prototype may have the mark, or the template that this specialises. And a body that asks
    // for __CUDA_ARCH__ has both views.
    const bool may_be_marked = prototypes_.contains(tokens_[name].text) ||
                               (tokens_.is(start, "template") && tokens_.is(start + 2, ">"));
    return may_be_marked || (tokens_.is(end, "{") && has_word(tokens_, end, end + 9, "emu"))
               ? Runs::anywhere
               : Runs::on_host;
  }

  Tokens tokens_;
  std::multimap<std::string, size_t, std::less<>> lines_;  // the first token of each
  std::vector<Body> bodies_;                               // of the marked functions
  std::set<std::string_view> prototypes_;                  // that are marked
};

// Calls name the first of a constructor's or destructor's symbols, and the graph has the second.
std::string second_symbol(std::string_view title) {
  std::string symbol(title);
  for (const char* kind : {"C1E", "C1I", "D1E"}) {
    if (const size_t at = symbol.rfind(kind); at != symbol.npos) symbol[at + 1] = '2';
  }
  return symbol;
}

using Callees = std::unordered_map<std::string_view, std::vector<std::string_view>>;

// The user's functions that the libraries call for `callers`, however deep inside.
template <typename IsOwn>
std::set<std::string_view> called_back(std::vector<std::string_view> callers,
                                       const Callees& callees, IsOwn is_own) {
  std::set<std::string_view> found;
  std::unordered_set<std::string_view> visited;
  while (!callers.empty()) {
    const std::string_view caller = callers.back();
    callers.pop_back();
    const auto calls = callees.find(caller);
    if (calls == callees.end() || !visited.insert(caller).second) continue;
    for (const std::string_view callee : calls->second) {
      is_own(callee) ? void(found.insert(callee)) : callers.push_back(callee);
    }
  }
  return found;
}

std::string built_ins_on_host(const Spaces& spaces,
                              const std::unordered_map<std::string_view, Function>& functions) {
  std::set<std::string_view> compiled;
  for (const auto& [title, function] : functions) compiled.insert(function.place);
  for (const char* variable : {"threadIdx", "blockIdx", "blockDim", "gridDim"}) {
    const std::string place = spaces.read_by_host(variable, compiled);
    if (place.empty()) continue;
    return fmt::format(
        "{}: error: host code reads {}, which exists only on the device\n  If this function is a "
        "kernel, mark it __global__. The host has only the numbers that it puts between <<< and "
        ">>>.\n",
        place, variable);
  }
  return "";
}

}  // namespace

std::string calls_across_spaces(std::string_view preprocessed, std::string_view call_graph) {
  const Spaces spaces(preprocessed);
  std::unordered_map<std::string_view, Function> functions;
  std::vector<std::string_view> own_calls;
  Callees library_calls;
  std::vector<std::string_view> on_device;  // the libraries' kernels, and what device code calls
  for (size_t at = 0; at < call_graph.size();) {
    const std::string_view line = call_graph.substr(at, call_graph.find('\n', at) - at);
    at += line.size() + 1;
    const std::string_view label = field_of(line, "label: \"");
    if (const size_t cut = label.rfind("\\n"); line.starts_with("node") && cut != label.npos) {
      functions[field_of(line, "title: \"")] = {label.substr(0, cut),
                                                without_column(label.substr(cut + 2))};
    } else if (line.starts_with("edge") && spaces.is_own(without_column(label))) {
      own_calls.push_back(line);
    } else if (line.starts_with("edge")) {
      const std::string_view caller = field_of(line, "sourcename: \"");
      const std::string_view callee = field_of(line, "targetname: \"");
      library_calls[caller].push_back(callee);
      if (callee.starts_with("_ZN3emu12enter_kernel")) on_device.push_back(caller);
    }
  }

  std::unordered_map<std::string_view, Runs> known;
  const auto runs = [&](std::string_view title) {
    if (!functions.contains(title)) {
      const auto second = functions.find(second_symbol(title));
      functions.emplace(title, second == functions.end() ? Function{} : second->second);
    }
    if (!known.contains(title)) known[title] = spaces.of(functions[title]);
    return known[title];
  };
  std::set<std::string_view> reported;
  std::string errors;
  for (const std::string_view call : own_calls) {
    const std::string_view callee = field_of(call, "targetname: \"");
    const Runs from = runs(field_of(call, "sourcename: \""));
    const Runs to = runs(callee);
    if (from >= Runs::on_device && to == Runs::anywhere) on_device.push_back(callee);
    const bool leaves_device = from >= Runs::on_device && to == Runs::on_host;
    const std::string_view place = without_column(field_of(call, "label: \""));
    if ((!leaves_device && (from != Runs::on_host || to != Runs::on_device)) ||
        !reported.insert(place).second) {
      continue;
    }
    const Function& function = functions[callee];
    errors += fmt::format(
        "{}: error: {} calls the {} function \"{}\"\n  {}\n", place,
        leaves_device ? "device code" : "host code", leaves_device ? "__host__" : "__device__",
        function.signature.substr(0, function.signature.find(" [with ")),
        spaces.is_own(function.place)
            ? "Mark it __host__ __device__ if both sides need it."
            : fmt::format("It exists only on the {}.", leaves_device ? "host" : "device"));
  }
  const auto is_own = [&](std::string_view title) {
    return functions.contains(title) && spaces.is_own(functions[title].place);
  };
  for (const std::string_view callee : called_back(on_device, library_calls, is_own)) {
    const Function& function = functions[callee];
    // The host's branches of a library's device code construct and assign, but take no functors.
    if (runs(callee) != Runs::on_host || function.head().ends_with("operator=") ||
        callee.find("C2E") != callee.npos || callee.find("D2E") != callee.npos ||
        !reported.insert(function.place).second) {
      continue;
    }
    errors += fmt::format(
        "{}: error: a library's device code calls the __host__ function \"{}\"\n  Mark it __host__ "
        "__device__{}.\n",
        function.place, function.signature.substr(0, function.signature.find(" [with ")),
        function.is_lambda() ? ", after the lambda's captures" : "");
  }
  return errors.empty() ? built_ins_on_host(spaces, functions) : errors;
}

}  // namespace emu
