#include "emulator/compiler/function_costs.hpp"

#include <charconv>
#include <map>

namespace emu {
namespace {

// Rounded lengths of the usual path through each function.
struct FunctionCost {
  float instructions;
  float special_instructions = 0;
  float in_double = 1;  // instructions of the double unit, in the version for doubles
};

const FunctionCost* cost_named(std::string_view name) {
  static const auto costs = [] {
    std::map<std::string_view, FunctionCost> all;
    const auto add = [&](std::initializer_list<std::string_view> names, FunctionCost cost) {
      for (const std::string_view each : names) all.emplace(each, cost);
    };
    add({"min", "max", "fmin", "fmax", "fma", "copysign", "isnan", "rotl", "rotr"}, {1});
    add({"abs", "fabs", "make"}, {0, 0, 0});
    add({"clamp"}, {2, 0, 2});
    add({"floor", "ceil", "trunc", "rint", "nearbyint", "lrint", "__popc", "__clz", "__brev",
         "popcount", "__popcountdi2"},
        {1, 1});
    add({"round", "lround", "__popcll", "__clzll", "__ffs", "__ffsll"}, {3, 2, 2});
    add({"__sinf", "__cosf"}, {2, 1});
    add({"__expf", "__exp10f", "__logf", "__log2f", "__log10f", "__fdividef", "__tanhf"}, {4, 1});
    add({"__powf", "__tanf", "__sincosf"}, {6, 2});
    add({"rsqrt"}, {4, 1, 6});
    add({"exp2"}, {4, 1, 15});
    add({"sqrt", "__fsqrt_rn", "__frcp_rn", "__fdiv_rn"}, {9, 1, 9});
    add({"exp", "exp10"}, {8, 1, 15});
    add({"tanh", "sinh", "cosh", "cbrt", "hypot", "expm1"}, {16, 2, 25});
    add({"log", "log2", "log10", "log1p"}, {24, 0, 28});
    add({"sin", "cos", "sinpi", "cospi"}, {24, 1, 15});
    add({"erf", "atan", "asin", "acos", "fmod", "remainder"}, {26, 1, 28});
    add({"tan", "sincos", "sincospi", "atan2"}, {32, 2, 25});
    add({"erfc", "normcdf", "erfinv", "normcdfinv"}, {45, 3, 45});
    add({"pow", "lgamma", "tgamma"}, {65, 2, 80});
    add({"curand", "curand_uniform", "curand_uniform_double"}, {10});
    add({"curand_normal", "curand_uniform4", "curand4"}, {40, 2});
    return all;
  }();
  const auto found = costs.find(name.starts_with("make_") ? "make" : name);
  return found == costs.end() ? nullptr : &found->second;
}

Arithmetic arithmetic_of(const FunctionCost& cost, bool in_double) {
  const float doubles = in_double ? cost.in_double : 0;
  const float instructions = in_double ? doubles + cost.instructions / 2 : cost.instructions;
  // About half of a function's instructions wait for the one before, and the slow units for longer.
  return {instructions, doubles, cost.special_instructions,
          (instructions + 1) / 2 + doubles + 4 * cost.special_instructions};
}

}  // namespace

std::optional<Arithmetic> cost_of_call(std::string_view symbol) {
  constexpr std::string_view intrinsics = "_ZN10emu_device";
  const bool is_intrinsic = symbol.starts_with(intrinsics);
  std::string_view name = symbol;
  bool in_double = !symbol.starts_with("__");
  if (is_intrinsic || symbol.starts_with("_ZSt")) {
    symbol.remove_prefix(is_intrinsic ? intrinsics.size() : 4);
    size_t length = 0;
    symbol = {std::from_chars(symbol.begin(), symbol.end(), length).ptr, symbol.end()};
    name = symbol.substr(0, length);
    const std::string_view types = symbol.substr(name.size());
    // std::pow(float, int) works in double.
    in_double = types.starts_with("Ed") || types.starts_with("Id") ||
                (name == "pow" && types.starts_with('I'));
  }
  if (const FunctionCost* cost = cost_named(name)) return arithmetic_of(*cost, in_double);
  if (name.ends_with('f')) {
    if (const FunctionCost* cost = cost_named(name.substr(0, name.size() - 1))) {
      return arithmetic_of(*cost, false);
    }
  }
  // The runtime itself sees the instructions of these.
  for (const std::string_view seen : {"__ld", "__st", "__sh", "__sync", "atomic", "cuda"}) {
    if (name.starts_with(seen)) return std::nullopt;
  }
  return is_intrinsic ? std::optional(arithmetic_of({1}, false)) : std::nullopt;
}

}  // namespace emu
