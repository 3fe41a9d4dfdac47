// What each plain instruction of PTX means, in terms of emu/ptx.h and CUDA's intrinsics.
#pragma once

#include <string_view>

namespace emu::ptx_rules {

inline constexpr std::string_view integers = "s16 u16 s32 u32 s64 u64";
inline constexpr std::string_view whole_words = "b16 b32 b64 s16 u16 s32 u32 s64 u64";
inline constexpr std::string_view logical = "pred b16 b32 b64";
inline constexpr std::string_view plain_floats = "f32 f64";
inline constexpr std::string_view floats = "f32 f64 f16 f16x2 bf16 bf16x2";
inline constexpr std::string_view narrow_floats = "f16 f16x2 bf16 bf16x2";
inline constexpr std::string_view any_type =
    "pred b8 s8 u8 b16 s16 u16 b32 s32 u32 b64 s64 u64 f32 f64 f16 f16x2 bf16 bf16x2 tf32";

// In `meaning`, $N is operand N as a value of the type T, #N its bits, @N the memory at its
// address, and &N the same for a generic address. An expression gives operand 0, and a statement
// ends with its semicolon.
struct Rule {
  std::string_view opcode;  // with R for a rounding other than to the nearest
  std::string_view types;
  std::string_view meaning;
};

inline constexpr Rule all[] = {
    {"mov", any_type, "#1"},
    {"selp", any_type, "select(as<pred>(#3), #1, #2)"},
    {"add", integers, "#1 + #2"},
    {"sub", integers, "#1 - #2"},
    {"add.sat", "s32", "clamped<T>(s64{$1} + $2)"},
    {"sub.sat", "s32", "clamped<T>(s64{$1} - $2)"},
    {"mul.lo", integers, "#1 * #2"},
    {"mul.hi", integers, "high_product($1, $2)"},
    {"mul.wide", integers, "bits($1) * bits($2)"},
    {"mad.lo", integers, "#1 * #2 + #3"},
    {"mad.hi", integers, "high_product($1, $2) + #3"},
    {"mad.wide", integers, "bits($1) * bits($2) + #3"},
    {"mul24.lo", "s32", "::__mul24($1, $2)"},
    {"mul24.lo", "u32", "::__umul24($1, $2)"},
    {"div", integers, "quotient($1, $2)"},
    {"rem", integers, "modulo($1, $2)"},
    {"neg", integers, "-#1"},
    {"abs", integers, "select($1 < 0, -#1, #1)"},
    {"min", integers, "select($1 < $2, #1, #2)"},
    {"max", integers, "select($1 > $2, #1, #2)"},
    {"sad", integers, "select($1 < $2, #2 - #1, #1 - #2) + #3"},
    {"dp4a", "s32 u32", "::__dp4a($1, $2, $3)"},

    {"and", logical, "#1 & #2"},
    {"or", logical, "#1 | #2"},
    {"xor", logical, "#1 ^ #2"},
    {"not", "pred", "!$1"},
    {"not", logical, "~#1"},
    {"cnot", logical, "$1 == 0"},
    {"lop3", "b32", "look_up_bits(#1, #2, #3, #4)"},
    {"shl", whole_words, "shift_left($1, #2)"},
    {"shr", whole_words, "shift_right($1, #2)"},
    {"shf.l.wrap", "b32", "::__funnelshift_l(#1, #2, #3)"},
    {"shf.l.clamp", "b32", "::__funnelshift_lc(#1, #2, #3)"},
    {"shf.r.wrap", "b32", "::__funnelshift_r(#1, #2, #3)"},
    {"shf.r.clamp", "b32", "::__funnelshift_rc(#1, #2, #3)"},
    {"prmt", "b32", "permute(#1, #2, #3)"},
    {"popc", "b32 b64", "::__popcll($1)"},
    {"clz", "b32 b64", "::__clzll($1) - (64 - width<T>)"},
    {"brev", "b32 b64", "::__brevll($1) >> (64 - width<T>)"},
    {"bfind", integers, "find_bit($1, false)"},
    {"bfind.shiftamt", integers, "find_bit($1, true)"},
    {"fns", "b32", "::__fns(#1, #2, #3)"},
    {"bfe", integers, "extract_field($1, #2, #3)"},
    {"bfi", "b32 b64", "insert_field(#1, #2, #3, #4)"},
    {"bmsk.clamp", "b32", "shift_left(low_bits(#2), #1)"},
    {"bmsk.wrap", "b32", "shift_left(low_bits(#2 % 32), #1 % 32)"},

    {"add", floats, "$1 + $2"},
    {"sub", floats, "$1 - $2"},
    {"mul", floats, "$1 * $2"},
    {"div", plain_floats, "$1 / $2"},
    {"fma", plain_floats, "::fma($1, $2, $3)"},
    {"mad", plain_floats, "::fma($1, $2, $3)"},
    {"fma", narrow_floats, "::emu::narrow_fused($1, $2, $3)"},
    {"rcp", plain_floats, "1 / $1"},
    {"sqrt", plain_floats, "::sqrt($1)"},
    {"add.R", plain_floats, "::emu::add(R, $1, $2)"},
    {"sub.R", plain_floats, "::emu::subtract(R, $1, $2)"},
    {"mul.R", plain_floats, "::emu::multiply(R, $1, $2)"},
    {"div.R", plain_floats, "::emu::divide(R, $1, $2)"},
    {"fma.R", plain_floats, "::emu::fused(R, $1, $2, $3)"},
    {"rcp.R", plain_floats, "::emu::divide<T>(R, 1, $1)"},
    {"sqrt.R", plain_floats, "::emu::root(R, $1)"},
    {"rsqrt", plain_floats, "::rsqrt($1)"},
    {"ex2", floats, "::exp2($1)"},
    {"lg2", "f32", "::log2($1)"},
    {"sin", "f32", "::sin($1)"},
    {"cos", "f32", "::cos($1)"},
    {"tanh", floats, "::tanh($1)"},
    {"neg", floats, "-$1"},
    {"abs", floats, "::fabs($1)"},
    {"min", floats, "::fmin($1, $2)"},
    {"max", floats, "::fmax($1, $2)"},
    {"copysign", plain_floats, "::copysign($2, $1)"},

    {"activemask", "b32", "::__activemask()"},
    {"vote.all", "pred", "::__all_sync(#2, $1)"},
    {"vote.any", "pred", "::__any_sync(#2, $1)"},
    {"vote.uni", "pred", "::__uni_sync(#2, $1)"},
    {"vote.ballot", "b32", "::__ballot_sync(#2, as<pred>(#1))"},
    {"match.any", "b32 b64", "::__match_any_sync(#2, $1)"},
    {"redux.add", "s32 u32", "::__reduce_add_sync(#2, $1)"},
    {"redux.min", "s32 u32", "::__reduce_min_sync(#2, $1)"},
    {"redux.max", "s32 u32", "::__reduce_max_sync(#2, $1)"},
    {"redux.and", "b32", "::__reduce_and_sync(#2, $1)"},
    {"redux.or", "b32", "::__reduce_or_sync(#2, $1)"},
    {"redux.xor", "b32", "::__reduce_xor_sync(#2, $1)"},
    {"shfl.up", "b32", "shuffle(::emu::WarpOperation::shuffle_up, #1, #2, #3, #4)"},
    {"shfl.down", "b32", "shuffle(::emu::WarpOperation::shuffle_down, #1, #2, #3, #4)"},
    {"shfl.bfly", "b32", "shuffle(::emu::WarpOperation::shuffle_xor, #1, #2, #3, #4)"},
    {"shfl.idx", "b32", "shuffle(::emu::WarpOperation::shuffle_index, #1, #2, #3, #4)"},
    {"elect", "", "elect(#1)"},

    {"bar.warp", "", "::__syncwarp(#0);"},
    {"bar", "", "named_barrier(#0, #1, true);"},
    {"bar", "", "ignore(#0); ::__syncthreads();"},
    {"bar.arrive", "", "named_barrier(#0, #1, false);"},
    {"membar.gl", "", "::__threadfence();"},
    {"membar", "", "::emu::fence(::emu::Order::acquire_release, SCOPE);"},
    {"fence", "", "::emu::fence(ORDER, SCOPE);"},
    {"nanosleep", "u32", "::__nanosleep(#0);"},
    {"trap", "", "::__trap();"},
    {"exit", "", "::emu::exit_thread();"},
    // They only affect speed, or what the emulator does in order anyway.
    {"prefetch", "", "ignore(#0);"},
    {"fence.proxy.async", "", ";"},
    {"fence.mbarrier_init", "", ";"},
    {"griddepcontrol.wait", "", ";"},
    {"griddepcontrol.launch_dependents", "", ";"},

    {"cvta.to", "u32 u64", "IS_SHARED ? ::__cvta_generic_to_shared(&1) : #1"},
    {"cvta", "u32 u64", "@1"},
    {"cp.async", "", "::emu::copy_async(@0, &1, as<u32>(#2), as<u32>(#2));"},
    {"cp.async", "", "::emu::copy_async(@0, &1, as<u32>(#2), as<u32>(#3));"},
    {"cp.async.commit_group", "", "::emu::commit_copies();"},
    {"cp.async.wait_group", "", "::emu::await_copies(#0);"},
    {"cp.async.wait_all", "", "::emu::commit_copies(); ::emu::await_copies(0);"},
    {"cp.async.mbarrier.arrive", "b64", "::emu::bind_copies(@0);"},
    {"cp.async.mbarrier.arrive.noinc", "b64",
     "::emu::bind_copies(@0); barrier_at(@0).arrive(SCOPE);"},
    {"cp.async.bulk.mbarrier::complete_tx::bytes", "", "copy_in_bulk(@0, &1, #2, @3);"},
    {"mbarrier.init", "b64", "barrier_at(@0).reset(as<u32>(#1));"},
    {"mbarrier.inval", "b64", "barrier_at(@0);"},
    {"mbarrier.arrive", "b64", "barrier_at(@1).arrive(SCOPE)"},
    {"mbarrier.arrive", "b64", "barrier_at(@1).arrive(SCOPE, as<u32>(#2))"},
    {"mbarrier.arrive_drop", "b64", "barrier_at(@1).arrive_and_drop(SCOPE)"},
    {"mbarrier.expect_tx", "b64", "barrier_at(@0).expect_bytes(as<u32>(#1));"},
    {"mbarrier.arrive.expect_tx", "b64",
     "(barrier_at(@1).expect_bytes(as<u32>(#2)), barrier_at(@1).arrive(SCOPE))"},
    {"mbarrier.test_wait", "b64", "barrier_at(@1).has_ended(SCOPE, #2)"},
    {"mbarrier.try_wait", "b64", "barrier_at(@1).has_ended(SCOPE, #2)"},
    {"mbarrier.test_wait.parity", "b64", "barrier_at(@1).has_ended(SCOPE, #2)"},
    {"mbarrier.try_wait.parity", "b64", "barrier_at(@1).has_ended(SCOPE, #2)"}};

}  // namespace emu::ptx_rules
