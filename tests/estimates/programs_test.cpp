// Estimates as `exec`, events and `trace` give them.
#include "emulator/report/report.hpp"
#include "support/course.hpp"

namespace course::test {
namespace {

const sys::Path programs = sys::Path(COURSE_SOURCE_DIR) / "tests/estimates/programs";

struct Executed {
  Ran ran;
  nlohmann::json report;
};

Executed execute(const std::string& program, const sys::Command& more = {}) {
  const Shell shell;
  const sys::Path report = shell.folder() / "report.json";
  Ran ran = shell.course(sys::join({{"exec", programs / program, "--report", report}, more}));
  REQUIRE_MESSAGE(ran.status == 0, ran.err);
  return {std::move(ran), nlohmann::json::parse(sys::read_file(report))};
}

}  // namespace

TEST_CASE("each kernel is limited by what it is named after, on the line that is marked") {
  const Executed run = execute("limits.cu", {"--device", "t4"});
  std::vector<std::string> lines;
  std::istringstream source(sys::read_file(programs / "limits.cu"));
  for (std::string line; std::getline(source, line);) lines.push_back(line);

  REQUIRE(run.report["launches"].size() == 8);
  for (const nlohmann::json& launch : run.report["launches"]) {
    const std::string bound = launch["bound"];
    CHECK(launch["kernel"] == "by_" + bound);
    if (bound == "launch") continue;
    const size_t line = launch["costliest_lines"].at(bound).at("line");
    CHECK_MESSAGE(contains(lines.at(line - 1), "// costs most"), bound, " at line ", line);
  }
  CHECK(run.report["estimated_for"] == "NVIDIA T4 (uncalibrated)");
  CHECK(contains(run.ran.err, "estimate for the NVIDIA T4 (uncalibrated), not a measurement"));
  CHECK(contains(run.ran.err, "by_atomics is limited by atomics that take turns; limits.cu:"));
}

TEST_CASE("events give the estimated time, in which streams overlap") {
  const Executed run = execute("streams.cu");
  double kernel = 0;
  double in_one_stream = 0;
  double in_two_streams = 0;
  std::istringstream(run.ran.out) >> kernel >> in_one_stream >> in_two_streams;
  CHECK(kernel == doctest::Approx(run.report["launches"][0]["estimate_us"]).epsilon(0.001));
  CHECK(in_two_streams < 0.8 * in_one_stream);
  CHECK(in_two_streams > 0.45 * in_one_stream);
  CHECK(contains(run.ran.err, "the times of events are estimates for the NVIDIA H100"));
  for (const nlohmann::json& copy : run.report["transfers"]) {
    CHECK(copy["estimate_us"] >
          copy["bytes"].get<double>() / emu::card_named("h100").pinned_gb_per_s / 1000);
  }
}

TEST_CASE("memory that some lanes free in the kernel is counted too") {
  const nlohmann::json launch = execute("device_heap.cu").report["launches"][0];
  CHECK(launch["workload"]["total"]["l2_write_sectors"] >= 32);
}

TEST_CASE("without counts nothing is estimated") {
  const Executed run = execute("streams.cu", {"--no-counts"});
  CHECK_FALSE(run.report.contains("estimate_us"));
  CHECK_FALSE(run.report["launches"][0].contains("bound"));
  CHECK(contains(run.ran.err, "without counts there are no estimates"));
}

TEST_CASE("a card can be a file, also as Windows saves it") {
  nlohmann::json card = nlohmann::json::parse(
      sys::read_file(sys::Path(COURSE_SOURCE_DIR) / "common/emulator/estimate/cards/h100.json"));
  card["name"] = "<Slow> card";
  card["clock_ghz"] = card["clock_ghz"].get<double>() / 10;
  const Shell shell;
  const std::string file = shell.write("my card.json", "\xef\xbb\xbf" + card.dump() + "\r\n");
  CHECK(execute("streams.cu", {"--device", file}).report["launches"][0]["estimate_us"] >
        5 * execute("streams.cu").report["launches"][0]["estimate_us"].get<double>());

  const sys::Path page = shell.folder() / "trace.html";
  REQUIRE(
      shell.course({"trace", programs / "streams.cu", "--device", file, "--output", page}).status ==
      0);
  const std::string html = sys::read_file(page);
  for (const char* part : {"Estimates for the &lt;Slow&gt; card", "Roofline", "occupancy",
                           "underlined bars overlap"}) {
    CHECK_MESSAGE(contains(html, part), std::string(part));
  }
}

TEST_CASE("a card that is unknown or broken is refused, with the cause") {
  const Shell shell;
  const auto with_card = [&](const std::string& name) {
    return shell.course({"exec", programs / "streams.cu", "--device", name});
  };
  expect_refusal(with_card("h300"), "there is no card \"h300\". Name h100, h200, rtx3060, t4");
  expect_refusal(shell.course({"check", "1.1", "--device", "h300"}), "there is no card");
  expect_refusal(shell.course({"run", "1", "--device", "h300"}), "there is no card");
  expect_refusal(with_card(shell.write("cut.json", "{\"name\": ")),
                 "cut.json is not a card's file");

  const std::string t4 =
      sys::read_file(sys::Path(COURSE_SOURCE_DIR) / "common/emulator/estimate/cards/t4.json");
  expect_refusal(with_card(shell.write("a.json", replaced(t4, "clock_ghz", "clock"))),
                 "no \"clock_ghz\"");
  expect_refusal(with_card(shell.write("b.json", replaced(t4, "1.59", "0"))),
                 "\"clock_ghz\" must be a number above 0");
}

}  // namespace course::test
