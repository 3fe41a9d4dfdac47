#include "commands/check/cost_tables.hpp"

#include "learner.hpp"

namespace course::test {

TEST_CASE("counts stand side by side, without those that are zero for both") {
  emu::Report mine;
  mine.launches.resize(2);
  emu::Report solution;
  solution.launches.resize(1);
  mine.launches[0].counts[emu::Count::bank_conflicts] = 30;
  mine.launches[1].counts[emu::Count::bank_conflicts] = 1;
  CHECK(count_table(mine, solution) == R"(
  counts          yours  solution
  launches            2         1
  bank conflicts     31         0
)");
  CHECK_FALSE(contains(count_table(mine, {}), "solution"));
}

TEST_CASE("times come from two runs of the benchmark, matched by problem") {
  const std::string mine = R"({"device": "card", "comparisons": [
    {"job": "a", "label": "other", "size": 8, "steps": []},
    {"job": "b", "label": "maximum", "size": 8, "steps": [
      {"id": "1.4", "title": "x", "peer": false, "status": "passed", "microseconds": 30.04},
      {"id": "cub", "title": "CUB", "peer": true, "status": "passed", "microseconds": 19},
      {"id": "big", "title": "Big", "peer": true, "status": "skipped"}]}]})";
  const std::string solutions = R"({"comparisons": [
    {"job": "b", "label": "maximum", "size": 4, "steps": [{"id": "1.4", "microseconds": 1}]},
    {"job": "b", "label": "maximum", "size": 8, "steps": [
      {"id": "1.3", "microseconds": 99}, {"id": "1.4", "microseconds": 20}]}]})";
  CHECK(time_table("1.4", mine, solutions) == R"(
  times on the card
  maximum (8 elements)
    yours               30.0 us
    solution            20.0 us
    CUB                 19.0 us
    Big                 skipped
)");
  CHECK(contains(time_table("1.1", mine, solutions), "does not time this step"));
}

}  // namespace course::test
