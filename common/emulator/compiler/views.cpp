#include "emulator/compiler/views.hpp"

#include <algorithm>
#include <cctype>
#include <deque>
#include <map>
#include <set>

#include "base/text.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace emu {
namespace {

struct FunctionBody {
  size_t open;
  bool device_only;
};

// Those that the user wrote, without the lambdas and local classes inside them.
std::vector<FunctionBody> function_bodies(const Tokens& tokens) {
  std::vector<FunctionBody> bodies;
  std::set<std::string_view> said;  // since the declaration began
  for (size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].in_system_header) continue;
    said.insert(tokens[index].text);
    if (tokens.is(index, "{") && tokens.partner(index) != tokens.size()) {
      size_t last = index - 1;
      while (tokens.is(last, "const") || tokens.is(last, "noexcept") || tokens.is(last, "override"))
        --last;
      if (tokens.is(last, ")") || said.contains("->")) {
        const bool for_device = said.contains("__global__") || said.contains("__device__");
        // A host function only has to be looked into, for the sake of its device lambdas.
        if (for_device || !has_word(tokens, index, tokens.partner(index), "__device__")) {
          bodies.push_back({index, for_device && !said.contains("__host__")});
          index = tokens.partner(index);
        }
      }
    }
    if (tokens.is(index, ";") || tokens.is(index, "{") || tokens.is(index, "}")) said.clear();
  }
  return bodies;
}

}  // namespace

std::optional<std::string> nvcc_prelude(const sys::Path& source, std::string_view preprocessed) {
  std::set<sys::Path> own_files = {source};
  for (const Inclusion& inclusion : inclusions_in(preprocessed)) {
    if (!inclusion.is_system && std::filesystem::is_regular_file(inclusion.file))
      own_files.insert(inclusion.file);
  }

  // The plain Thrust must not take the compiler for nvcc, so it comes before the macros.
  std::string prelude = "#ifdef EMU_PLAIN_THRUST\n";
  bool mentioned = false;
  for (const sys::Path& file : own_files) {
    const std::string contents = sys::read_file(file);
    const Tokens tokens(contents, true);
    for (size_t index = 0; index < tokens.size(); ++index) {
      const std::string_view word = tokens[index].text;
      mentioned = mentioned || word.starts_with("__CUDACC") || word == "__NVCC__" ||
                  word == "__CUDA_ARCH__";
      if (word != "include" || !tokens.is(index + 1, "<") ||
          !(tokens.is(index + 2, "thrust") || tokens.is(index + 2, "cuda")))
        continue;
      size_t close = index + 2;
      while (close < tokens.size() && !tokens.is(close, ">")) ++close;
      const std::string header = tokens.spelling(index + 1, close + 1);
      prelude += fmt::format("#if __has_include({})\n#include {}\n#endif\n", header, header);
    }
  }
  if (!mentioned) return std::nullopt;
  return prelude + "#endif\n#include <cuda_runtime.h>\n#include <cuda/../emu/nvcc_macros.h>\n";
}

bool uses_cub(std::string_view preprocessed) {
  // Most programs have these letters only inside longer words, and need not be split into tokens.
  size_t at = preprocessed.find("cub");
  while (at != std::string_view::npos && at + 3 < preprocessed.size() &&
         std::isalpha(static_cast<unsigned char>(preprocessed[at + 3])) != 0) {
    at = preprocessed.find("cub", at + 3);
  }
  if (at == std::string_view::npos) return false;
  const Tokens tokens(preprocessed);
  for (size_t index = 0; index < tokens.size(); ++index) {
    if (!tokens[index].in_system_header && tokens.is(index, "cub") && tokens.is(index + 1, "::"))
      return true;
  }
  return std::ranges::any_of(inclusions_in(preprocessed), [](const Inclusion& inclusion) {
    return !inclusion.by_system && inclusion.file.find("/cub/") != std::string::npos;
  });
}

std::string merge_views(std::string_view device, std::string_view host) {
  const Tokens host_tokens(host);
  std::map<std::pair<std::string_view, unsigned>, std::deque<size_t>> host_bodies;
  for (const FunctionBody& body : function_bodies(host_tokens)) {
    host_bodies[{host_tokens[body.open].file, host_tokens[body.open].line}].push_back(body.open);
  }

  Tokens tokens(device);
  for (const FunctionBody& body : function_bodies(tokens)) {
    const Token& brace = tokens[body.open];
    std::deque<size_t>& on_that_line = host_bodies[{brace.file, brace.line}];
    if (on_that_line.empty()) continue;
    const size_t host_open = on_that_line.front();
    const size_t host_close = host_tokens.partner(host_open);
    const size_t close = tokens.partner(body.open);
    on_that_line.pop_front();
    if (body.device_only ||
        tokens.spelling(body.open, close) == host_tokens.spelling(host_open, host_close))
      continue;
    const std::string_view host_body(host_tokens[host_open].text.begin(),
                                     host_tokens[host_close].text.end());
    tokens.insert_after(body.open, fmt::format("if (!::emu::on_device()) {} else {{\n# {} \"{}\"\n",
                                               host_body, brace.line, brace.file));
    tokens.insert_after(close, "}");
  }
  return tokens.edited();
}

}  // namespace emu
