#include "support/course.hpp"

namespace course::test {

TEST_CASE("exec builds several files, passes arguments on, and writes the report") {
  const Shell shell;
  shell.write("my headers/fill.h", "void fill(int* values);\n");
  shell.write("fill.cu", R"(#include "fill.h"
__global__ void fill_kernel(int* values) { values[threadIdx.x] = VALUE; }
void fill(int* values) { fill_kernel<<<1, 64>>>(values); })");
  shell.write("main.cu", R"(#include "fill.h"
int main(int, char** argv) {
  int* values;
  cudaMallocManaged(&values, 64 * sizeof(int));
  fill(values);
  cudaDeviceSynchronize();
  printf("%d %s\n", values[63], argv[1]);
})");
  const Ran ran = shell.course({"exec", "main.cu", "fill.cu", "-I", "my headers", "-DVALUE=42",
                                "--report", "report.json", "--", "--hello there"});
  INFO(ran.err);
  CHECK(ran.status == 0);
  CHECK(ran.out == "42 --hello there\n");
  const auto report = nlohmann::json::parse(sys::read_file(shell.folder() / "report.json"));
  CHECK(report.at("findings").empty());
  CHECK(report.at("launches").at(0).at("kernel") == "fill_kernel");
  CHECK(report.at("launches").at(0).at("store_sectors") == 8);
}

TEST_CASE("exec's exit status tells a failed program from a finding") {
  const Shell shell;
  const auto status_of = [&](const std::string& source) {
    return shell.course({"exec", shell.write("program.cu", source), "--timeout", "2"}).status;
  };
  CHECK(status_of("int main() { return 3; }") == 1);
  CHECK(status_of("int main() { oops }") == 1);
  CHECK(status_of("int main() { for (;;) {} }") == 1);
  CHECK(status_of("__global__ void k(int* p) { *p = 1; } int main() { k<<<1, 1>>>(NULL); }") == 3);
}

TEST_CASE("exec sends a step file to check, unless it has a main function") {
  const Shell shell;
  shell.course({});  // fills the workspace
  for (const std::string id : {"1.1", "2.2", "5.fix", "8.2"}) {
    const std::string file = "workspace/" + context().catalog.choose(id).front().step->file;
    const Ran ran = shell.course({"exec", file});
    INFO(ran.err);
    CHECK(ran.status == 1);
    CHECK(contains(ran.err, "it has no main function"));
    CHECK(contains(ran.err, "./course check " + id + '\n'));
    CHECK_FALSE(contains(ran.err, ".hpp"));
  }
  const Ran own = shell.course({"exec", shell.write("step2_tree.cu", "int main() { oops; }")});
  CHECK(contains(own.err, "oops"));
  CHECK_FALSE(contains(own.err, "no main function"));
  CHECK(
      contains(shell.course({"exec", shell.write("other.cu", "int x;")}).err, "no main function"));
}

TEST_CASE("exec does not write its report over a source file") {
  const Shell shell;
  const std::string file = shell.write("program.cu", "int main() {}");
  CHECK(shell.course({"exec", file, "--report", "program.cu"}).status == 2);
  CHECK(sys::read_file(file) == "int main() {}");
}

}  // namespace course::test
