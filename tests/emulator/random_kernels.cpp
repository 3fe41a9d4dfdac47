#include "emulator/random_kernels.hpp"

#include <span>

#include "base/text.hpp"
#include "harness/random.hpp"

namespace course::test {
namespace {

// In these forms, # stands for an unsigned expression, $ for a float, @ for a double, ` for a
// rounding mode, \ for an unsigned variable, and ' for the mask of the lanes that run the
// statement. Plain float arithmetic is left out, since nvcc may fuse it.
using Forms = std::span<const char* const>;

// clang-format off
constexpr const char* integer_leaves[] = {
    "a", "b", "c", "a", "b", "c", "thread", "lane", "blockIdx.x", "1u", "31u", "0x80000000u", "~0u"};
constexpr const char* float_leaves[] = {"x", "y", "x", "y", "1.5f", "-0.0f", "3e38f", "1e-40f"};
constexpr const char* double_leaves[] = {"z", "z", "double(x)", "0.1", "-1e300", "1e-310"};

constexpr const char* integers[] = {
    "(# + #)", "(# - #)", "(# * #)", "(# ^ #)", "(# | #)", "(# & #)", "(# << # % 32)", "(# >> # % 32)",
    "unsigned(int(#) >> # % 32)", "(# / (# | 1))", "(# % (# | 1))", "unsigned(int(#) / int(# % 99 + 1))",
    "(# < # ? # : #)", "min(#, #)", "unsigned(max(int(#), int(#)))", "unsigned(__popc(#))",
    "unsigned(__clz(#))", "unsigned(__ffs(#))", "__brev(#)", "__byte_perm(#, #, # & 0x7777)",
    "__umulhi(#, #)", "unsigned(__mulhi(#, #))", "__umul24(#, #)", "hidden(unsigned(__mul24(#, #)))",
    "__usad(#, #, #)", "__sad(#, #, #)", "unsigned(__hadd(int(#), int(#)))", "__urhadd(#, #)",
    "unsigned(__rhadd(#, #))", "__uhadd(#, #)", "__funnelshift_l(#, #, #)", "__funnelshift_r(#, #, #)",
    "__funnelshift_lc(#, #, # % 40)", "__funnelshift_rc(#, #, # % 40)", "__dp4a(#, #, #)",
    "unsigned(__dp4a(int(#), int(#), int(#)))", "fold(__umul64hi(wide(#, #), wide(#, #)))",
    "fold(__mul64hi(wide(#, #), wide(#, #)))", "fold(__brevll(wide(#, #)))",
    "unsigned(__clzll(wide(#, #)) + __ffsll(wide(#, #)) + __popcll(wide(#, #)))",
    "bits($)", "bits(@)", "unsigned($ < $)", "unsigned(__float2int_`($))", "__float2uint_`($)",
    "fold(__float2ll_`($))", "fold(__float2ull_`($))", "unsigned(__double2int_`(@))",
    "__double2uint_`(@)", "fold(__double2ll_`(@))"};
constexpr const char* floats[] = {
    "__fadd_`($, $)", "__fsub_`($, $)", "__fmul_`($, $)", "__fdiv_`($, $)", "__fmaf_`($, $, $)",
    "__fsqrt_`(fabsf($))", "__frcp_`($)", "fminf($, $)", "fmaxf($, $)", "rintf($)", "roundf($)",
    "floorf($)", "truncf($)", "__saturatef($)", "__uint_as_float(#)", "__int2float_`(#)",
    "__uint2float_`(# % 1000)", "__ll2float_`(wide(#, #))", "__double2float_`(@)"};
constexpr const char* doubles[] = {
    "__dadd_`(@, @)", "__dmul_`(@, @)", "__ddiv_`(@, @)", "__fma_`(@, @, @)", "__dsqrt_`(fabs(@))",
    "fmax(@, @)", "ceil(hidden(@))", "double($)", "__ull2double_`(wide(#, #))", "__hiloint2double(#, #)"};
constexpr const char* roundings[] = {"rn", "rz", "ru", "rd"};
constexpr const char* variables[] = {"a", "b", "c"};

constexpr const char* anywhere[] = {
    "\\ += #;", "\\ ^= #;", "\\ += #;", "\\ -= #;", "x = $;", "y = $;", "z = @;", "\\ += bits($);",
    "\\ += __shfl_sync(', #, __ffs(') - 1);", "z = __shfl_sync(', @, 31 - __clz('));",
    "\\ ^= __shfl_sync(', #, __fns(', 0, 1 + # % __popc(')));", "\\ ^= __ballot_sync(', # % 3 == 0);",
    "\\ += __any_sync(', # % 32 == 0);", "\\ += __all_sync(', # % 32 != 0);",
    "\\ ^= __match_any_sync(', # % 5);", "\\ ^= __match_all_sync(', # / 0xf0000000u, &same) + 1; c += same;",
    "\\ += __reduce_add_sync(', #);", "\\ += __reduce_min_sync(', int(#));", "\\ ^= __reduce_xor_sync(', #);",
    "tile[threadIdx.x] = #; __syncwarp('); \\ += tile[threadIdx.x - lane + __ffs(') - 1]; __syncwarp(');",
    // Each word that threads share has one operation, whose order does not matter.
    "atomicAdd(&bins[# % 4], #);", "atomicMax(&bins[4], #);", "atomicXor(&bins[5], #);",
    "atomicMin((int*)&bins[6], int(#));", "atomicInc(&bins[7], 11);", "atomicSub(&totals[# % 4], #);",
    "atomicOr(&totals[4], 1u << # % 32);", "atomicDec(&totals[5], 29);",
    "atomicAdd((unsigned long long*)&totals[6], wide(#, #));",
    // On a thread's own words, the old value is certain too.
    "\\ += atomicExch(&own.word, #);", "\\ += atomicCAS(&own.word, # % 2, # % 3);",
    "\\ += atomicInc(&own.word, #);", "\\ += atomicDec(&own.word, #);", "\\ += atomicAnd(&own.word, #);",
    "y = atomicAdd(&own.real, $);"};
constexpr const char* in_whole_warps[] = {
    "\\ += __shfl_up_sync(', #, # % 32, 32 >> blockIdx.x);", "x = __shfl_down_sync(', $, 3, 8);",
    "\\ += __shfl_down_sync(', #, # % 32);", "\\ ^= __shfl_xor_sync(', #, # % 32);",
    "\\ ^= __shfl_xor_sync(', #, # % 32, 8);", "\\ += __shfl_sync(', #, # % 100, 16);",
    "\\ += fold(__shfl_up_sync(', wide(#, #), 1));"};
constexpr const char* in_whole_blocks[] = {
    "tile[threadIdx.x] = #; __syncthreads(); \\ += tile[# % blockDim.x]; __syncthreads();",
    "__syncthreads(); \\ += bins[# % 8]; __syncthreads();",
    "own.word = #; __syncthreads(); \\ ^= (&own - threadIdx.x)[# % blockDim.x].word; __syncthreads();",
    "\\ += __syncthreads_count(# % 2);", "\\ += __syncthreads_and(# % 64);", "\\ += __syncthreads_or(# % 64 == 0);"};
// clang-format on

class KernelWriter {
 public:
  explicit KernelWriter(Random random) : random_(random) {}

  std::string kernel(unsigned number) {
    constexpr unsigned block_sizes[] = {32, 64, 96, 128, 45};
    const unsigned block_size = block_sizes[random_.below(std::size(block_sizes))];
    const size_t blocks = 1 + random_.below(3);
    const auto seed = static_cast<unsigned>(random_.bits());
    has_whole_warps_ = block_size % 32 == 0;
    return fmt::format(
        "__global__ void kernel{0}(Own* owns, unsigned* totals) {{\nBEGIN_KERNEL({1}u)\n{2}"
        "END_KERNEL\n}}\nconst Listed listed{0}(kernel{0}, {3}, {4});\n\n",
        number, seed, statements(10, 0, true), blocks, block_size);
  }

 private:
  const char* pick(Forms forms) { return forms[random_.below(forms.size())]; }

  // `depth` limits the nesting of expressions, and `level` numbers the mask.
  std::string filled(std::string_view form, unsigned depth, unsigned level = 0) {
    std::string text;
    const auto expression = [&](Forms leaves, Forms others) {
      text += depth == 0 || random_.below(4) == 0 ? pick(leaves) : filled(pick(others), depth - 1);
    };
    for (const char letter : form) {
      switch (letter) {
        case '#': expression(integer_leaves, integers); break;
        case '$': expression(float_leaves, floats); break;
        case '@': expression(double_leaves, doubles); break;
        case '`': text += pick(roundings); break;
        case '\\': text += pick(variables); break;
        case '\'': text += fmt::format("mask{}", level); break;
        default: text += letter;
      }
    }
    return text;
  }

  std::string statements(unsigned count, unsigned level, bool is_uniform) {
    std::string text;
    while (count-- > 0) text += statement(level, is_uniform) + '\n';
    return text;
  }

  std::string statement(unsigned level, bool is_uniform) {
    const size_t choice = random_.below(level < 3 ? 12 : 10);
    if (choice >= 10) return branch_or_loop(level, is_uniform);
    Forms forms = anywhere;
    if (choice < 2 && is_uniform) forms = in_whole_blocks;
    if (choice == 2 && is_uniform && has_whole_warps_) forms = in_whole_warps;
    return filled(pick(forms), 2, level);
  }

  // Each names the lanes that enter it, by a ballot before they part.
  std::string branch_or_loop(unsigned level, bool is_uniform) {
    const size_t shape = random_.below(3);
    const std::string value = filled("#", 1);
    const std::string body = statements(2, level + 1, is_uniform && shape == 2);
    if (shape == 0) {
      return fmt::format(
          "{{ const bool taken = {0} % 3 == 0; const unsigned takers = __ballot_sync(mask{1}, "
          "taken);\nif (taken) {{ const unsigned mask{2} = takers;\n{3}}} else {{ const unsigned "
          "mask{2} = mask{1} & ~takers;\n{4}}} }}",
          value, level, level + 1, body, statements(2, level + 1, false));
    }
    return fmt::format(
        "for (unsigned left = {0} % 4, mask{2} = mask{1}; mask{2} = __ballot_sync(mask{2}, left > "
        "0), left > 0; --left) {{\n{3}}}",
        shape == 1 ? value : "(blockIdx.x + 1)", level, level + 1, body);
  }

  Random random_;
  bool has_whole_warps_ = false;
};

}  // namespace

std::string random_program(uint64_t seed, unsigned kernels) {
  std::string source =
      fmt::format("#include \"{}\"\n\n", emulator_test_file("generated/frame.cuh").string());
  KernelWriter writer{Random(seed)};
  for (unsigned number = 0; number < kernels; ++number) source += writer.kernel(number);
  return source;
}

ProgramRun run_random_program(uint64_t seed, unsigned kernels, Compiler compiler) {
  const sys::TemporaryFolder folder;
  sys::write_file(folder / "kernels.cu", random_program(seed, kernels));
  ProgramRun run = Program({folder / "kernels.cu"}, compiler).run();
  CHECK(run.status == 0);
  return run;
}

}  // namespace course::test
