#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("the span is the longest chain, through barriers, shuffles, waits and launches") {
  const Program program({emulator_test_file("programs/span.cu")});
  const emu::Report in_order = program.run().report;
  std::map<std::string, uint64_t> spans;
  for (const emu::LaunchReport& launch : in_order.launches) spans[launch.kernel] = launch.span;
  CHECK(spans == std::map<std::string, uint64_t>{{"chained_blocks", 16},
                                                 {"one_thread", 66},
                                                 {"side_by_side", 3},
                                                 {"shuffles", 8},
                                                 {"taking_turns", 25},
                                                 {"atomics", 2}});
  CHECK(in_order.span == 16 + 66 + 3 + 8 + 25 + 2);
  CHECK(in_order.launches.at(2).counts[emu::Count::load_sectors] == 32);
  CHECK(in_order.launches.at(2).busiest_block[emu::Count::load_sectors] == 8);

  CHECK(program.run({"in two streams"}).report.span == 66 + 2);
}

}  // namespace course::test
