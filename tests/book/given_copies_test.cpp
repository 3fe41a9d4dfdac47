// Later steps are given copies of parts of earlier solutions. A change to one must reach the other.
// The other files that docs/teaching.md lists are generalised on purpose, and are not compared.
#include "book/pages.hpp"
#include "course/checker.hpp"
#include "emulator/compiler/tokens.hpp"

namespace course::test {
namespace {

struct GivenCopy {
  std::string step;
  std::string file;
  std::string name;  // of a function or a struct, or `for` for the file's first loop
  std::pair<std::string, std::string> difference = {};  // a token of the solution, and the copy's
};

// The first definition of `name`, as tokens with spaces between them, and without `inline`.
std::string definition_in(const std::string& source, const std::string& name) {
  const emu::Tokens tokens(source);
  size_t first = 0;
  size_t at = 0;
  for (; at < tokens.size() && !tokens.is(at, name); ++at) {
    if (tokens.is(at, ";") || tokens.is(at, "}")) first = at + 1;
  }
  while (at < tokens.size() && !tokens.is(at, "{")) ++at;
  REQUIRE_MESSAGE(at < tokens.size(), "there is no definition of ", name);
  std::string words;
  for (size_t index = first; index <= tokens.partner(at); ++index) {
    if (!tokens.is(index, "inline")) words += ' ' + std::string(tokens[index].text);
  }
  return words;
}

}  // namespace

TEST_CASE("definitions are compared whole, but for comments and layout") {
  const std::string original =
      definition_in("int a; int f(int x) { if (x) { ++x; } return x; }", "f");
  CHECK(definition_in("inline int f(int x) {\n  if (x) {++x;}  // up\n  return x;\n} int b;",
                      "f") == original);
  CHECK(definition_in("int f(int x) { if (x) { ++x; } return -x; }", "f") != original);
  CHECK(definition_in("long f(int x) { if (x) { ++x; } return x; }", "f") != original);
}

TEST_CASE("given copies are the same as the solutions") {
  const std::string filter_first = "chapters/06_keyed_reduction/harness/library/filter_first.cu";
  const std::string find_order = "chapters/07_permutation_sort/given/find_order.cuh";
  const std::vector<GivenCopy> copies = {
      {"0.4", "common/support/grid.cuh", "ceil_div"},
      {"0.4", "common/support/grid.cuh", "grid_size"},
      {"1.2",
       "chapters/01_block_max/step3_sequential.cu",
       "max_tree",
       {"max_tree", "max_sequential"}},
      {"1.3", "chapters/01_block_max/step4_grid_stride.cu", "for"},
      {"1.4a", "common/support/alignment.cuh", "unaligned_head"},
      {"2.1a", "common/support/grid_stride.cuh", "visit_vector"},
      {"2.2a", "common/support/block_reduce.cuh", "warp_reduce"},
      {"2.2a", "common/support/block_reduce.cuh", "block_reduce"},
      {"3.1", "chapters/03_conditional_sum/given/selection.cuh", "KeepAbove", {"0.0", "0.0f"}},
      {"4.1a", "chapters/04_variance/given/mean.cuh", "blocks_for"},
      {"4.1a", "chapters/04_variance/given/mean.cuh", "mean_of"},
      {"4.1a", "chapters/04_variance/given/mean.cuh", "launch_mean"},
      {"4.3a", "chapters/04_variance/given/moments.cuh", "moments_from_sums"},
      {"4.3a", "chapters/04_variance/given/moments.cuh", "Merge"},
      {"5.4b", "common/support/block_scan.cuh", "block_exclusive_scan"},
      {"5.5a", "common/support/tile_chain.cuh", "TileChain"},
      {"5.5", "common/support/look_back.cuh", "look_back"},
      {"6.1", filter_first, "EntropyTerm"},
      {"6.1", filter_first, "ReachesCount"},
      {"6.3b", "chapters/06_keyed_reduction/given/hot_keys.cuh", "HotKey"},
      {"6.3c", "chapters/06_keyed_reduction/given/hot_keys.cuh", "SumCache"},
      {"6.4a", "chapters/06_keyed_reduction/given/spans.cuh", "Join"},
      {"6.4b", "chapters/06_keyed_reduction/given/spans.cuh", "LaneRows"},
      {"6.4b", "chapters/06_keyed_reduction/given/spans.cuh", "summarise_spans"},
      {"7.1a", "common/support/ordered_bits.cuh", "to_ordered_bits"},
      {"7.4a", "chapters/07_permutation_sort/given/tile_plan.cuh", "plan_tile"},
      {"7.4b", "chapters/07_permutation_sort/given/tile_sort.cuh", "sort_one_tile"},
      {"7.4", find_order, "sweep"},
      {"7.4", find_order, "order_onesweep", {"order_onesweep", "find_order"}},
      {"8.1a", "chapters/08_top_k/given/entry.cuh", "make_entry"},
      {"8.1a", "chapters/08_top_k/given/entry.cuh", "unpack_entries"},
      {"8.1a", "chapters/08_top_k/given/entry.cuh", "value_of"},
      {"8.3e", "chapters/08_top_k/given/sort_entries.cuh", "partner_entry"},
      {"8.3e", "chapters/08_top_k/given/sort_entries.cuh", "bitonic_sort"},
      {"8.3f", "chapters/08_top_k/given/sort_entries.cuh", "merge_runs"},
      {"8.3g", "chapters/08_top_k/given/sources.cuh", "find_group_maxima"},
      {"8.3g", "chapters/08_top_k/given/sources.cuh", "ChosenGroups"},
      {"8.3h", "chapters/08_top_k/given/sample.cuh", "sampled_entry"},
      {"8.3h", "chapters/08_top_k/given/sample.cuh", "safe_rank"},
      {"8.3i", "chapters/08_top_k/given/candidates.cuh", "List"},
      {"8.3i", "chapters/08_top_k/given/candidates.cuh", "keep_reaching"},
      {"8.3i", "chapters/08_top_k/given/candidates.cuh", "collect"},
      {"8.3j", "chapters/08_top_k/given/growing_bins.cuh", "growing_bin"},
      {"8.3j", "chapters/08_top_k/given/growing_bins.cuh", "range_of_bin"},
      {"10.2a", "chapters/10_tiles/given/tiles.cuh", "tile_count"},
      {"10.2a", "chapters/10_tiles/given/tiles.cuh", "tile_at"},
      {"10.3a", "chapters/10_tiles/given/shared_tile.cuh", "SharedTile"},
      {"10.3b", "chapters/10_tiles/given/pieces.cuh", "place_of_piece"},
      {"10.3b", "chapters/10_tiles/given/pieces.cuh", "load_tile"},
      {"10.5a", "chapters/10_tiles/given/patch.cuh", "load_column"},
      {"10.5a", "chapters/10_tiles/given/patch.cuh", "load_sides"},
      {"10.5a", "chapters/10_tiles/given/patch.cuh", "load_patch"},
      {"12.1", "chapters/12_attention/given/softmax.cuh", "block_reduce_for_all"},
      {"12.1", "chapters/12_attention/given/softmax.cuh", "softmax_of_row"},
      {"12.2a", "chapters/12_attention/given/normaliser.cuh", "normaliser_of"},
      {"12.2a", "chapters/12_attention/given/normaliser.cuh", "Merge"},
      {"12.2b", "chapters/12_attention/given/slice.cuh", "Slice"},
      {"12.2b", "chapters/12_attention/given/slice.cuh", "shuffle_xor"},
      {"12.2b", "chapters/12_attention/given/slice.cuh", "team_reduce"},
      {"12.6a", "chapters/12_attention/given/copy_tile.cuh", "copy_piece"},
      {"12.6a", "chapters/12_attention/given/copy_tile.cuh", "start_tile_copy"},
      {"12.6a", "chapters/12_attention/given/copy_tile.cuh", "finish_tile_copies"},
      {"12.6b", "chapters/12_attention/given/products.cuh", "load_keys"},
      {"12.6b", "chapters/12_attention/given/products.cuh", "multiply_by_keys"},
      {"12.6b", "chapters/12_attention/given/products.cuh", "as_fragment_a"},
      {"12.6b", "chapters/12_attention/given/products.cuh", "add_weighted_values"},
      {"12.6c", "chapters/12_attention/given/tile_softmax.cuh", "mask_unseen"},
      {"12.6c", "chapters/12_attention/given/tile_softmax.cuh", "absorb_row"},
      {"12.6c", "chapters/12_attention/given/tile_softmax.cuh", "final_factor"}};
  for (const GivenCopy& copy : copies) {
    INFO(copy.name, " of step ", copy.step, " in ", copy.file);
    const std::string solution =
        sys::read_file(context().solutions() / context().catalog.choose(copy.step)[0].step->file);
    const auto& [from, to] = copy.difference;
    const std::string original = definition_in(solution, copy.name);
    CHECK(definition_in(sys::read_file(root / copy.file), copy.name == from ? to : copy.name) ==
          (from.empty() ? original : replaced(original, from, to)));
  }
}

}  // namespace course::test

// Each of these headers stands whole in a part's solution.
TEST_CASE("chapter 11's given headers are its parts") {
  const std::map<std::string, std::string> headers = {
      {"11.4a", "chapters/11_matrix_product/given/wide_access.cuh"},
      {"11.4b", "chapters/11_matrix_product/given/slab_loads.cuh"},
      {"11.4c", "chapters/11_matrix_product/given/warp_tiles.cuh"},
      {"11.6a", "common/support/tensor_core.cuh"},
      {"11.6b", "common/support/async_copy.cuh"},
      {"11.6c", "chapters/11_matrix_product/given/swizzled_tile.cuh"}};
  const auto code_of = [](const sys::Path& file) {
    const std::string source = sys::read_file(file);
    std::vector<std::string> words =
        tokens_of(source.substr(source.find("\n\n", source.rfind("#include"))));
    std::erase(words, "inline");
    return words;
  };
  for (const auto& [step, file] : headers) {
    const auto solution =
        code_of(context().solutions() / context().catalog.choose(step)[0].step->file);
    CHECK_MESSAGE(!std::ranges::search(solution, code_of(root / file)).empty(), file);
  }
}
