// Chapter 9's races are fair only if the CPU's side is right, and the times are read rightly.
#include <doctest/doctest.h>

#include "cpu_loops.hpp"
#include "problems.hpp"
#include "race.hpp"

namespace course::test {

TEST_CASE("the CPU's loops agree with the reference") {
  Random random(9);
  for (size_t size = 0; size <= 129; ++size) {
    std::vector<float> values = random.values(size, -9.0f, -1.0f);
    if (size > 0) values[random.below(size)] = NAN;
    CHECK(cpu_max(values) == reference_max(values));

    const std::vector<size_t> lengths = random.values<size_t>(size, 0, 9);
    const std::vector<std::vector<float>> lists(lengths.begin(), lengths.end());
    std::vector<size_t> offsets(size + 1, 1);
    flatten(lists, offsets.data());
    CHECK(offsets == offsets_of(lengths));
    CHECK(cpu_longest(offsets) == reference_longest(offsets));
    CHECK(cpu_longest(lists) == reference_longest(offsets));
  }
}

TEST_CASE("the break-even is where the GPU stays ahead") {
  Race race{"a job", {}, {{"CPU"}, {"lucky once", 0}, {"overtaken", 0}, {"absent", 0}}};
  race.record(1, {5, 4, 4, std::nullopt});
  race.record(2, {5, 6, 4, std::nullopt});
  race.record(4, {5, 4, 4, std::nullopt});
  race.record(8, {5, 4, 6, std::nullopt});
  CHECK(race.table().front() == std::vector<std::string>{"size", "CPU", "lucky once", "overtaken"});
  CHECK(race.table().back() == std::vector<std::string>{"wins from", "", "4", "none of these"});
}

}  // namespace course::test
