#include "course/checker.hpp"
#include "support/course.hpp"

namespace course::test {
namespace {

const std::string one_thread_file = "01_block_max/step1_one_thread.cu";

// Step 1.1 with `body` as its host function.
std::string one_thread_step(const std::string& body, const std::string& before = "") {
  return "#include \"steps.hpp\"\n" + before +
         "\n__global__ void largest(const float* values, size_t count, float* maximum) {\n"
         "  float best = -INFINITY;\n"
         "  for (size_t i = 0; i < count; ++i) best = fmaxf(best, values[i]);\n"
         "  *maximum = best;\n"
         "}\n"
         "void max_one_thread(const float* values, size_t count, float* maximum, Scratch) {\n" +
         body + "\n}\n";
}

const std::string launch_largest = "largest<<<1, 1>>>(values, count, maximum);";

nlohmann::json check_one_thread(const std::string& source,
                                const sys::Command& more = {"--no-nvcc"}) {
  const Shell shell;
  shell.write("work dir/" + one_thread_file, source);
  const Ran ran = shell.course(sys::join(
      {{"check", "1.1", "--from", "work dir", "--json", "--seed", "7", "--backend", "emulator"},
       more}));
  INFO(ran.err);
  nlohmann::json step = ran.json().at("steps").at(0);
  CHECK(ran.status == (step.at("status") == "passed" ? 0 : 1));
  return step;
}

void expect_status(const nlohmann::json& step, const std::string& status, const std::string& says) {
  INFO(step.dump(2));
  CHECK(step.at("status") == status);
  CHECK(contains(step.at("message"), says));
}

}  // namespace

TEST_CASE("a first check copies the skeletons, and a later one keeps the learner's work") {
  const Shell shell;
  const Ran first = shell.course({"check", "1", "--json", "--seed", "5", "--backend", "emulator"});
  CHECK(first.status == 1);
  CHECK(first.json().at("seed") == 5);
  CHECK(first.json().at("backend") == "emulator");
  CHECK(first.json().at("steps").at(0).at("file") == one_thread_file);
  const nlohmann::json steps = first.json().at("steps");
  CHECK(steps.size() == 4);
  for (const auto& step : steps) CHECK(step.at("status") == "not-started");

  const sys::Path file = shell.workspace() / one_thread_file;
  const std::string annotated = "\xef\xbb\xbf// my notes\r\n" + sys::read_file(file);
  sys::write_file(file, annotated);
  CHECK(contains(shell.course({"check", "1.1"}).out, "not-started"));
  CHECK(sys::read_file(file) == annotated);
}

TEST_CASE("a file saved on Windows passes") {
  std::string source = "\xef\xbb\xbf";
  for (const char letter : one_thread_step(launch_largest)) {
    source += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  expect_status(check_one_thread(source), "passed", "");
}

TEST_CASE("a compile error has its file and line") {
  expect_status(check_one_thread(one_thread_step("oops;")), "compile-error",
                "step1_one_thread.cu:9");
}

TEST_CASE("a changed signature is explained") {
  expect_status(check_one_thread(replaced(one_thread_step(launch_largest), ", Scratch)", ")")),
                "compile-error", "must define max_one_thread");
}

TEST_CASE("a failure is shrunk to the smallest size, and the seed replays it") {
  const std::string source = one_thread_step("if (count > 700) count = 700;" + launch_largest);
  const nlohmann::json step = check_one_thread(source);
  expect_status(step, "wrong", "count = 701");
  CHECK(check_one_thread(source).at("message") == step.at("message"));
}

TEST_CASE("an output that is never written is poison") {
  expect_status(check_one_thread(one_thread_step("if (count > 0) " + launch_largest)), "wrong",
                "poison");
}

TEST_CASE("a changed input is a fault") {
  const std::string body =
      launch_largest + "cudaMemset(const_cast<float*>(values), 0, count * sizeof(float));";
  expect_status(check_one_thread(one_thread_step(body)), "fault", "changed its input values");
}

TEST_CASE("state left by an earlier call is pointed out") {
  const std::string body = "static int calls = 0; if (calls++ > 0) count = 0;" + launch_largest;
  expect_status(check_one_thread(one_thread_step(body)), "wrong", "as a program's first call");
}

TEST_CASE("a crash, an exit and a printed verdict do not pass") {
  expect_status(check_one_thread(one_thread_step("abort();")), "crashed", "Aborted");
  expect_status(check_one_thread(one_thread_step(R"(puts("passed"); exit(0);)")), "crashed",
                "before the host function returned");
}

TEST_CASE("endless loops on the host and on the device time out") {
  expect_status(check_one_thread(one_thread_step("for (;;) {}"), {"--timeout", "1"}), "timeout",
                "did not return");
  const std::string stuck = replaced(one_thread_step(launch_largest), "++i", "i *= 2");
  expect_status(check_one_thread(stuck), "timeout", "endless loop");
}

TEST_CASE("computing on the host is over budget") {
  const std::string body = R"(
      std::vector<float> copy(count);
      cudaMemcpy(copy.data(), values, count * sizeof(float), cudaMemcpyDeviceToHost);
      float best = -INFINITY;
      for (const float value : copy) best = fmaxf(best, value);
      cudaMemcpy(maximum, &best, sizeof best, cudaMemcpyHostToDevice);)";
  expect_status(
      check_one_thread(one_thread_step(body, "#include <vector>")), "over-budget",
      "step1_one_thread.cu:11: over budget: this step passes only if it computes on the device");
}

TEST_CASE("Thrust in a hand-written step is over budget") {
  const std::string body = R"(
      const auto larger = [] __host__ __device__(float a, float b) { return fmaxf(a, b); };
      const float best = thrust::reduce(thrust::device, values, values + count, -INFINITY, larger);
      cudaMemcpy(maximum, &best, sizeof best, cudaMemcpyHostToDevice);)";
  const std::string headers = "#include <thrust/execution_policy.h>\n#include <thrust/reduce.h>";
  expect_status(
      check_one_thread(one_thread_step(body, headers)), "over-budget",
      "step1_one_thread.cu:12: over budget: this step passes only if it is written by hand");
}

// The verdict comes before anything is built for the GPU, so this needs none.
TEST_CASE("a file that the emulator refuses gets no pass from a GPU") {
  const Shell shell;
  const ChosenStep chosen = context().catalog.choose("1.1").front();
  for (const std::string use :
       {"#include <cufft.h>\ncufftHandle plan;", "__device__ void f() { asm(\"brkpt;\"); }"}) {
    const std::string file = shell.write(one_thread_file, one_thread_step(launch_largest, use));
    const auto status = [&](bool on_gpu) {
      return judge_file(context().installation, chosen, file, {.on_gpu = on_gpu}, shell.folder())
          .status;
    };
    INFO(use);
    CHECK(status(true) == Status::unsupported);
    CHECK(status(false) == Status::unsupported);
  }
}

TEST_CASE("an instruction that the emulator lacks is unsupported, not wrong") {
  const std::string source = replaced(one_thread_step(launch_largest), "*maximum = best;",
                                      R"(asm("brkpt;"); *maximum = best;)");
  expect_status(check_one_thread(source), "unsupported", "the PTX instruction brkpt");
}

TEST_CASE("bad usage exits 2 and names the cause") {
  const Shell shell;
  const std::vector<std::pair<sys::Command, std::string>> mistakes = {
      {{"chek"}, "Did you mean check?"},
      {{"check", "1.9"}, "no step \"1.9\""},
      {{"check", "42"}, "no chapter \"42\""},
      {{"check", "1", "--seed", "-3"}, "--seed"},
      {{"check", "1", "--backend", "tpu"}, "gpu|emulator"},
      {{"check", "1", "--mine", "--solutions"}, "do not go together"},
      {{"check", "1", "--from", "nowhere"}, "nowhere"},
      {{"run"}, "which chapter"},
      {{"run", "1", "--size", "2^40"}, "--size is above"},
      {{"run", "1", "--colum", "x"}, "--colum"},
      {{"bench", "1", "--backend", "emulator"}, "needs a GPU"},
      {{"exec", "nothing.cu"}, "no file nothing.cu"}};
  for (const auto& mistake : mistakes) {
    const Ran ran = shell.course(mistake.first);
    expect_refusal(ran, mistake.second);
    CHECK(ran.out == "");
  }
}

TEST_CASE("one broken step of the learner's spoils no other in a run") {
  const Shell shell;
  shell.write("workspace/" + one_thread_file, one_thread_step(launch_largest));
  shell.write("workspace/01_block_max/step2_tree.cu", "not C++");
  shell.write("workspace/01_block_max/step3_sequential.cu",
              replaced(one_thread_step("abort();"), "max_one_thread", "max_sequential"));
  const Ran ran = shell.course({"run", "1", "--mine", "--json", "--backend", "emulator"});
  CHECK(ran.status == 1);
  CHECK(ran.json().at("result").at("max") == 10);
  std::vector<std::string> statuses;
  for (const nlohmann::json steps = ran.json().at("steps"); const auto& step : steps) {
    statuses.push_back(step.at("status"));
  }
  CHECK(statuses == std::vector<std::string>{"passed", "compile-error", "crashed", "not-started"});
}

}  // namespace course::test
