// Real files through the sandbox: its limits, and the groups of cases.
#include "commands/grade/marks/feedback.hpp"
#include "support/tools.hpp"

namespace course::test {

// The result of step 1.1, by student.
static std::map<std::string, nlohmann::json> results_of(
    const std::map<std::string, std::string>& sources, const std::string& points) {
  require_sandbox();
  const Shell shell;
  for (const auto& [name, source] : sources)
    shell.write("class/" + name + "/step1_one_thread.cu", source);
  const Ran ran = shell.course({"grade", "class", "--out", "out", "--steps", "1.1", "--timeout",
                                "2", "--points", shell.write("points.json", points), "--backend",
                                "emulator", "--no-nvcc"});
  REQUIRE_MESSAGE(ran.status == 0, ran.err);
  const auto grades = nlohmann::json::parse(sys::read_file(shell.folder() / "out/grades.json"));
  std::map<std::string, nlohmann::json> results;
  for (const nlohmann::json& student : grades["students"])
    results[student["student"]] = student["steps"][0];
  return results;
}

static std::string first_solution() {
  return sys::read_file(context().solutions() / "01_block_max/step1_one_thread.cu");
}

static const std::string first_launch = "max_of_all<<<1, 1>>>(values, count, maximum);";

TEST_CASE("the verdict names the limit that a file exceeds") {
  const std::map<std::string, std::string> deeds = {
      {"time limit", "sleep(1000);"},
      {"memory limit", "*static_cast<volatile char*>(malloc(size_t{5} << 30)) = 1;"},
      {"limit on processes",
       "for (int left = 10; left > 0; --left) { const int child = fork(); if (child < 0) abort(); "
       "if (child == 0) pause(); }"},
      {"output limit", "printf(\"%9000d\", 1);"},
      {"limit on files", "fputs(\"a\", fopen(\"/tmp/a\", \"w\"));"}};
  std::map<std::string, std::string> sources;
  for (const auto& [limit, deed] : deeds)
    sources[limit] = "#include <unistd.h>\n" + replaced(first_solution(), first_launch, deed);
  for (const auto& [limit, result] : results_of(sources, "{}")) {
    const std::string message = result["message"];
    INFO(message);
    CHECK(message.starts_with("Past the " + limit + ':'));
    CHECK(result.value("held", false) == (limit != "output limit"));
  }
}

TEST_CASE("each mistake costs its own group, and a loop on the host earns nothing") {
  const std::string right = first_solution();
  const auto results = results_of(
      {{"leftover main", right + "int main() {}\n"},
       {"empty input", replaced(right, first_launch, "if (count != 0) " + first_launch)},
       {"two threads", replaced(replaced(right, "<<<1, 1>>>", "<<<1, 2>>>"), "*maximum = largest",
                                "if (threadIdx.x == 0) *maximum = largest")},
       {"fault", "__global__ void race(float* cell) { *cell = threadIdx.x; }\n" +
                     replaced(right, first_launch,
                              "if (count == 97) race<<<1, 64>>>(maximum);\n" + first_launch)},
       {"nothing", replaced(right, first_launch, "")},
       {"host", "#include <vector>\n" +
                    replaced(right, first_launch, R"(std::vector<float> host(count + 1, -INFINITY);
            cudaMemcpy(host.data(), values, count * 4, cudaMemcpyDeviceToHost);
            for (size_t at = 0; at < count; ++at) host[count] = fmaxf(host[count], host[at]);
            max_of_all<<<1, 1>>>(values, 0, maximum);
            cudaMemcpy(maximum, &host[count], 4, cudaMemcpyHostToDevice);)")}},
      R"({"1": 15, "groups": {"ordinary": 8, "edges": 4, "no_faults": 2, "budget": 1}})");
  const std::map<std::string, int> scores = {{"leftover main", 15}, {"empty input", 11},
                                             {"two threads", 14},   {"fault", 13},
                                             {"nothing", 0},        {"host", 0}};
  for (const auto& [name, result] : results)
    CHECK_MESSAGE(result["score"] == scores.at(name), name, result.dump(2));
  CHECK(
      contains(grading::step_text(results.at("empty input")), "Group \"edges\": wrong, 0 of 4\n"));
  CHECK(contains(results.at("host")["message"], "The host does the work"));
}

}  // namespace course::test
