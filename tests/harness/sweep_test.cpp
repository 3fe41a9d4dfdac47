#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "harness/chapter/chapter.hpp"
#include "harness/host_device.hpp"

void bench_chapter(course::Bench&) {}  // the library expects a chapter around it

namespace course {
namespace {

void wrong_on_equal_values(const int* values, size_t count, int* first) {
  HostDevice::microseconds = static_cast<double>(count);
  *first = values[0] + (std::set(values, values + count).size() == 1 ? 1 : 0);
}

void steady(const int* values, size_t, int* first) {
  HostDevice::microseconds = 2048;
  *first = values[0];
}

const Registration<wrong_on_equal_values> step_registration(
    Backend::gpu, R"({"id": "1.1", "file": "01_x/step1_x.cu", "title": "", "jobs": {"first": ""},
                      "is_peer": false})",
    "first");
const Registration<steady> peer_registration(
    Backend::gpu, R"({"id": "peer", "file": "01_x/library/peer.cu", "title": "",
                      "jobs": {"first": ""}, "is_peer": true})",
    "first");

Problem first_of(Data data) {
  const Shared<int> values = share(data.values(0, 999));
  Problem problem;
  problem.call.input("values", values);
  problem.call.value("count", data.size);
  problem.call.output<int>("first", 1);
  problem.verify = [values](const Outputs& outputs) {
    expect_equal("first", values->front(), outputs.value<int>("first"));
  };
  return problem;
}

}  // namespace

TEST_CASE("the five distributions are what they are called, and stay in range") {
  const auto bytes = [](Distribution distribution) {
    return Data{1 << 16, distribution, Random(1)}.values<uint8_t>(0, 255);
  };
  const auto kinds = [](const std::vector<uint8_t>& values) {
    return std::set(values.begin(), values.end()).size();
  };
  CHECK(kinds(bytes(Distribution::uniform)) == 256);
  CHECK(std::ranges::count(bytes(Distribution::uniform), 0) == doctest::Approx(256).epsilon(0.25));
  CHECK(std::ranges::count(bytes(Distribution::skewed), 0) ==
        doctest::Approx(1 << 15).epsilon(0.02));
  CHECK(kinds(bytes(Distribution::sorted)) == 256);
  CHECK(std::ranges::is_sorted(bytes(Distribution::sorted)));
  CHECK(kinds(bytes(Distribution::equal)) == 1);
  const auto within = [normal = bytes(Distribution::normal)](int deviations) {
    return std::ranges::count_if(normal, [=](int value) {
      return 128 - 16 * deviations <= value && value < 128 + 16 * deviations;
    });
  };
  CHECK(within(1) == doctest::Approx(0.6827 * (1 << 16)).epsilon(0.01));
  CHECK((1 << 16) - within(3) == doctest::Approx(0.0027 * (1 << 16)).epsilon(0.25));

  const auto [lowest, highest] =
      std::ranges::minmax(Data{1000, Distribution::uniform, Random(1)}.values(-3, 3));
  CHECK(lowest == -3);
  CHECK(highest == 3);
}

TEST_CASE("data made in parallel pieces are the generator's sequence, and leave it after them") {
  Data data{(1 << 21) + 5, Distribution::uniform, Random(7)};
  Random serial(7);
  CHECK(data.values(0.0, 1.0) == serial.values(data.size, 0.0, 1.0));
  CHECK(data.random.bits() == serial.bits());
}

TEST_CASE("the worst point of a sweep is a target, and the sweep keeps its headline") {
  HostDevice device;
  Field field(device, "");
  Settings settings;
  settings.sweep = settings.json = true;
  Bench bench(settings, field);
  const auto never_equal = [](Data data) {
    return first_of({data.size, Distribution::uniform, data.random});
  };
  bench.headline("first value");
  bench.sweep("first", {"1.1", "first", never_equal}, {"peer"}, 1 << 12);
  bench.target_worst(0.95);
  REQUIRE(bench.report().targets.size() == 1);
  CHECK(bench.report().targets.front().measured == 0.5);
  CHECK(bench.report().sweeps.front().headline == "first value");

  bench.sweep("absent", {"1.1", "first", never_equal}, {"absent"}, 1 << 12);
  bench.target_worst(0.95);
  CHECK(bench.report().targets.size() == 1);
}

TEST_CASE("a sweep times both sides at every point, and gives a wrong answer no time") {
  HostDevice device;
  Field field(device, "");
  const Side step{"1.1", "first", first_of};
  CHECK(measure_sweep(field, step, {"absent"}, 1 << 12, Random(1)).empty());

  BenchReport report;
  report.sweeps.push_back({"first", measure_sweep(field, step, {"peer"}, 5000, Random(1))});
  CHECK(report.has_failure());
  const std::string table = BenchReport::text_of(report.sweeps.front());
  CHECK(table.find("2048.0 / 1024.0 = 2.00x") != std::string::npos);
  CHECK(table.find("1.1 at 2^12, all equal: first: expected 750, got 751") != std::string::npos);

  const nlohmann::json points = nlohmann::json::parse(report.json_text())["sweeps"][0]["points"];
  REQUIRE(points.size() == 10);
  CHECK(points[6]["size"] == 4096);
  CHECK(points[6]["distribution"] == "skewed");
  CHECK(points[6]["microseconds"] == 4096);
  CHECK(points[6]["peer_microseconds"] == 2048);
  CHECK(points[8]["status"] == "wrong");
  CHECK_FALSE(points[8].contains("microseconds"));
}

}  // namespace course
