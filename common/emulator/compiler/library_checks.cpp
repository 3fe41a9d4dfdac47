#include "emulator/compiler/library_checks.hpp"

#include "base/text.hpp"
#include "emulator/compiler/word_lists.hpp"

namespace emu {
namespace {

// It applies to those of the functions that have a parameter for each word of `arguments`.
struct Entrance {
  std::string_view header;
  std::string_view functions;
  std::string_view check;
  std::string_view arguments;
};

constexpr std::string_view combines = "check_range_call<::emu::Law::associative>";
constexpr std::string_view compares = "check_range_call<::emu::Law::strict_order>";
constexpr std::string_view group_combines = "check_group_call<::emu::Law::associative>";
constexpr std::string_view group_compares = "check_group_call<::emu::Law::strict_order>";
constexpr std::string_view thrust = "thrust/system/cuda/detail/";

// The first that applies is taken. A radix sort has no comparison to check.
constexpr Entrance entrances[] = {
    {thrust, "reduce_n", combines, "binary_op, first, num_items"},
    {thrust, "transform_reduce", combines, "reduce_op, first, last - first, transform_op"},
    {thrust, "inclusive_scan_n exclusive_scan_n", combines, "scan_op, first, num_items"},
    {thrust, "reduce_by_key", combines, "binary_op, values_first, keys_last - keys_first"},
    {thrust, "inclusive_scan_by_key_n exclusive_scan_by_key_n", combines,
     "scan_op, values, num_items"},
    {thrust, "merge_sort", compares, "compare_op, keys_first, keys_last - keys_first"},
    {thrust, "min_element max_element minmax_element", compares,
     "binary_pred, first, last - first"},
    {thrust, "merge merge_by_key", compares, "compare_op, keys1_begin, keys1_end - keys1_begin"},
    {thrust, "set_operations", compares, "compare_op, keys1_first, keys1_last - keys1_first"},
    {"cub/device/device_reduce", "TransformReduce", combines,
     "reduction_op, d_in, num_items, transform_op"},
    {"cub/device/device_reduce", "Reduce", combines, "reduction_op, d_in, num_items"},
    {"cub/device/device_reduce", "ReduceByKey", combines, "reduction_op, d_values_in, num_items"},
    {"cub/device/device_scan", "InclusiveScan* ExclusiveScan*", combines,
     "scan_op, d_in, num_items"},
    {"cub/device/device_scan", "InclusiveScan* ExclusiveScan*", combines,
     "scan_op, d_values_in, num_items"},
    {"cub/device/device_merge_sort", "Sort* StableSort*", compares,
     "compare_op, d_keys, num_items"},
    {"cub/device/device_merge_sort", "Sort* StableSort*", compares,
     "compare_op, d_input_keys, num_items"},
    {"cub/device/device_merge", "Merge*", compares, "compare_op, keys_in1, num_keys1"},
    {"cub/block/block_reduce", "Reduce", group_combines, "reduction_op, input, num_valid"},
    {"cub/block/block_reduce", "Reduce", group_combines, "reduction_op, input"},
    {"cub/block/block_reduce", "Reduce", group_combines, "reduction_op, inputs"},
    {"cub/warp/warp_reduce", "Reduce", group_combines, "reduction_op, input, valid_items"},
    {"cub/warp/warp_reduce", "Reduce HeadSegmentedReduce TailSegmentedReduce", group_combines,
     "reduction_op, input"},
    {"cub/block/block_scan", "InclusiveScan ExclusiveScan", group_combines, "scan_op, input"},
    {"cub/warp/warp_scan", "InclusiveScan ExclusiveScan Scan", group_combines, "scan_op, input"},
    {"cub/block/block_merge_sort", "Sort StableSort", group_compares,
     "compare_op, keys, valid_items / sizeof keys"},
    {"cub/block/block_merge_sort", "Sort StableSort", group_compares, "compare_op, keys"}};

bool has_parameters(const Tokens& tokens, size_t open, std::string_view arguments) {
  const Tokens words(arguments);
  for (size_t at = 0; at < words.size(); ++at) {
    if (words.is_word(at) && !words.is(at, "sizeof") &&
        !has_word(tokens, open, tokens.partner(open), words[at].text))
      return false;
  }
  return true;
}

}  // namespace

void narrow_reduction_vector(Tokens& tokens, size_t index) {
  if (!tokens.is(index, "CubVector") ||
      !tokens[index].file.ends_with("cub/agent/agent_reduce.cuh") ||
      !tokens.is(index + 4, "AgentReducePolicy")) {
    return;
  }
  tokens.insert_after(index + 3, "AgentReducePolicy::ITEMS_PER_THREAD == 2 ? 2 : ");
}

void plant_operator_check(Tokens& tokens, size_t body) {
  const size_t open = tokens.partner(body - 1);
  for (const Entrance& entrance : entrances) {
    if (!is_among(tokens[open - 1].text, entrance.functions) ||
        tokens[body].file.find(entrance.header) == std::string_view::npos ||
        !has_parameters(tokens, open, entrance.arguments)) {
      continue;
    }
    return tokens.insert_after(body,
                               fmt::format("::emu::{}({});", entrance.check, entrance.arguments));
  }
}

}  // namespace emu
