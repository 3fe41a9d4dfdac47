#include "mutants/mutants.hpp"

#include <regex>

namespace course::test {
namespace {

struct Mutation {
  const char* kind;
  std::regex pattern;
  const char* replacement;
};

// The solutions are formatted, so a comparison has spaces around it and a template's bracket has
// none.
const std::vector<Mutation>& mutations() {
  // What stands between two parentheses, with up to three more levels of them inside.
  static const std::string inside = R"((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*)";
  using std::regex;
  static const std::vector<Mutation> all = {
      {"barrier",
       regex(R"((__syncthreads|__syncwarp|cudaStreamSynchronize|[\w:]+\(\)\.sync)\()" + inside +
             R"(\);)"),
       "{}"},
      {"fence", regex(R"(__threadfence\w*\(\);)"), "{}"},
      {"fence", regex("memory_order_(acquire|release|acq_rel)"), "memory_order_relaxed"},
      {"fence", regex("memory_order_acq_rel"), "memory_order_acquire"},
      {"fence", regex("memory_order_acq_rel"), "memory_order_release"},
      {"guard", regex(R"(\bif \()" + inside + R"(\)(?=( \{[^\n]*\n *| )(return|break)\b))"),
       "if (false)"},
      {"guard", regex(R"(\bif \()" + inside + R"(\)(?!( \{[^\n]*\n *| )(return|break)\b))"),
       "if (true)"},
      {"guard", regex(R"((\w+ < \w+|\w*inside(\(\w+\))?) \? )"), "true ? "},
      {"bound", regex(" < "), " <= "},
      {"bound", regex(" <= "), " < "},
      {"bound", regex(" > "), " >= "},
      {"bound", regex(" >= "), " > "},
      {"identity", regex(R"(-?INFINITY)"), "0.0f"},
      {"identity", regex(R"(( = | : |, )0(?=(U|\.0f?)?[;,)]))"), "$011"},
      {"identity", regex(R"(cudaMemsetAsync\()" + inside + R"(\);)"), "{}"},
      {"atomic", regex(R"(\batomic(Add|Min|Max|Or)\()"), "plain_$1("},
      {"atomic", regex(R"((\w+)\.fetch_add\(1, [\w:]+\))"), "plain_increment($1)"},
      {"loop", regex(R"(\bwhile (?=\()" + inside + R"(\)[^;]))"), "if "},
      {"loop", regex(R"(\bfor \(([^;:]*;[^;]*);)" + inside + R"(\))"), "if ($1)"}};
  return all;
}

// On one line, so that the solution's lines keep their numbers but for one.
constexpr const char* plain_updates =
    "template <class T, class U> __device__ T plain_Add(T* at, U more) { T old = *at; *at = old + "
    "more; return old; }"
    "template <class T, class U> __device__ void plain_Or(T* at, U more) { *at |= more; }"
    "template <class T, class U> __device__ void plain_Min(T* at, U other) { if (other < *at) *at "
    "= other; }"
    "template <class T, class U> __device__ void plain_Max(T* at, U other) { if (other > *at) *at "
    "= other; }"
    "template <class A> __device__ auto plain_increment(A word) { auto old = word.load(); "
    "word.store(old + 1); return old; }\n";

std::string line_around(const std::string& source, size_t at) {
  const size_t begin = source.find_first_not_of(' ', source.rfind('\n', at) + 1);
  return source.substr(begin, source.find('\n', at) - begin);
}

}  // namespace

std::vector<Mutant> mutants_of(const ChosenStep& chosen, const std::string& source) {
  const std::string code = std::regex_replace(source, std::regex(" *//.*"), "");
  std::vector<Mutant> mutants;
  std::map<std::string, int> uses;
  for (const auto& [kind, pattern, replacement] : mutations()) {
    for (std::sregex_iterator match(code.begin(), code.end(), pattern), end; match != end;
         ++match) {
      std::string changed = code;
      changed.replace(match->position(), match->length(), match->format(replacement));
      // What was dropped says more than what is left of the line.
      const bool is_dropped = std::string_view(replacement) == "{}";
      std::string name = fmt::format("{}: {}", kind, line_around(code, match->position()));
      if (!is_dropped) name += " => " + line_around(changed, match->position());
      if (const int use = ++uses[name]; use > 1) name += fmt::format(" #{}", use);
      if (contains(changed, "plain_")) changed.insert(0, plain_updates);
      mutants.push_back({chosen, kind, name, changed});
    }
  }
  return mutants;
}

std::vector<Mutant> all_mutants() {
  std::vector<Mutant> all;
  for (const ChosenStep& chosen : context().catalog.choose("")) {
    const std::string solution = sys::read_file(context().solutions() / chosen.step->file);
    // A part's file ends with the given code that tests it.
    const size_t given = chosen.step->kind == StepKind::part
                             ? std::min(solution.find("\n// The rest "), solution.size())
                             : solution.size();
    for (Mutant& mutant : mutants_of(chosen, solution.substr(0, given))) {
      mutant.source += solution.substr(given);
      all.push_back(std::move(mutant));
    }
  }
  return all;
}

nlohmann::json recorded_reasons() {
  return nlohmann::json::parse(
      sys::read_file(context().installation.root / "tests/mutants/equivalent.json"));
}

std::string recorded_reason(const Mutant& mutant) {
  static const nlohmann::json reasons = recorded_reasons();
  return reasons.value(mutant.chosen.step->id, nlohmann::json::object()).value(mutant.name, "");
}

Verdict judge(const Mutant& mutant, const CheckSettings& settings) {
  const sys::TemporaryFolder folder;
  const sys::Path file = folder / mutant.chosen.step->file;
  sys::write_file(file, mutant.source);
  return judge_file(context().installation, mutant.chosen, file, settings, folder.path());
}

}  // namespace course::test
