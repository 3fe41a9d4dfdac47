#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "harness/chapter/bench_report.hpp"
#include "harness/host_device.hpp"

namespace course {
namespace {

void take_two_microseconds(int) { HostDevice::microseconds = 2; }

const Registration<take_two_microseconds> new_card_registration(
    Backend::gpu, R"({"id": "1.2", "file": "01_x/step2_x.cu", "title": "", "jobs": {"new": ""},
                      "is_peer": false, "compute_capability": 8.0})",
    "new");

std::vector<Attempt> attempts_in(Field& field) {
  Problem problem;
  problem.call.value("unused", 0);
  problem.verify = [](const Outputs&) {};
  return field.attempt("new", problem, Timing::resident, [](const Step&) { return true; });
}

}  // namespace

TEST_CASE("a step that needs a newer card is skipped, and says why") {
  HostDevice device;
  device.capability = 7.5;
  Field field(device, "");
  const Verdict verdict = attempts_in(field).at(0).verdict;
  CHECK(verdict.status == Status::skipped);
  CHECK(verdict.message.find("needs compute capability 8.0") != std::string::npos);
  CHECK(verdict.message.find("has 7.5") != std::string::npos);
}

TEST_CASE("a problem that counts its arithmetic is shown in TFLOP/s") {
  HostDevice device;
  Field field(device, "");
  BenchReport report{"", "", 0, 1};
  report.comparisons.push_back({"new", "", 1, 1, attempts_in(field), 25e6});
  const std::string text = report.text_of(report.comparisons.front());
  CHECK(text.find("TFLOP/s") != std::string::npos);
  CHECK(text.find("12.5") != std::string::npos);
  const nlohmann::json json = nlohmann::json::parse(report.json_text());
  CHECK(json["comparisons"][0]["steps"][0]["tflop_per_second"] == 12.5);
}

}  // namespace course
