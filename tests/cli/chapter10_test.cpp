#include "input/npy_bytes.hpp"
#include "support/course.hpp"

namespace course::test {

// What the run wrote, after it has said that the result has this shape.
static std::string written(const std::string& matrix, const std::string& filter, size_t rows,
                           size_t columns) {
  const Shell shell;
  sys::Command run = {"run",      "10",      "--input", shell.write("in", matrix),
                      "--output", "out.csv", "--json"};
  if (!filter.empty()) run = sys::join({run, {"--filter", shell.write("weights", filter)}});
  CHECK(shell.course(run).result() == nlohmann::json{{"rows", rows}, {"columns", columns}});
  return sys::read_file(shell.folder() / "out.csv");
}

TEST_CASE("chapter 10 answers its example") {
  const Ran ran = Shell().course({"run", "10"});
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, "transposed:\n  1  4\n  2  5\n  3  6\n"));
}

TEST_CASE("chapter 10 writes the transpose in the input's format") {
  CHECK(written("a;b;c\n1;2,5;3\n4;5;6\n", "", 3, 2) == "1,0;4,0\n2,5;5,0\n3,0;6,0\n");
  CHECK(written("1 2 3\n", "", 3, 1) == "1\n2\n3\n");
  CHECK(written("1\n2\n3\n", "", 1, 3) == "1,2,3\n");
  CHECK(written("", "", 0, 0).empty());
  CHECK(written(npy_bytes<double>("<f8", "(2, 3)", {1, 4, 2, 5, 3, 6}, true), "", 3, 2) ==
        npy_bytes<float>("<f4", "(3, 2)", {1, 4, 2, 5, 3, 6}));
  CHECK(written(npy_bytes<float>("<f4", "(0, 5)", {}), "", 5, 0) ==
        npy_bytes<float>("<f4", "(5, 0)", {}));
}

TEST_CASE(
    "chapter 10 filters with zeros outside, does not flip the weights, and keeps the header") {
  const std::string image = "a,b,c\n1,2,3\n4,5,6\n";
  CHECK(written(image, "0 0 0 0 0\n0 0 0 0 0\n0 0 1 0 10\n0 100 0 0 0\n0 0 0 0 0\n", 2, 3) ==
        "a,b,c\n31,402,503\n64,5,6\n");
  CHECK(written(image, "-1 0 1\n", 2, 3) == "a,b,c\n2,2,-2\n5,2,-5\n");
}

TEST_CASE("chapter 10 refuses bad files and options, and touches no file") {
  const Shell shell;
  const std::string input = shell.write("in.csv", "1 2\n3 4\n");
  const std::string weights = shell.write("weights.csv", "1 1 1\n");
  const std::string output = shell.write("out.csv", "earlier work");
  const auto run = [&](const std::string& from, const std::string& filter, const std::string& to) {
    return shell.course({"run", "10", "--input", from, "--filter", filter, "--output", to});
  };
  expect_refusal(run(input, shell.write("even", "1 2 3\n4 5 6\n"), output), "the filter is 2 x 3");
  expect_refusal(run(input, shell.write("wide", "1 2 3 4 5 6 7\n"), output), "1 x 7");
  expect_refusal(run(input, shell.write("nan", "1 nan 3\n"), output), "finite");
  expect_refusal(run(shell.write("gap", "1,2,3\n4,,6\n"), weights, output), "empty cell");
  expect_refusal(run(shell.write("inf", "1 inf\n"), weights, output), "only 1 x 3");
  expect_refusal(run(shell.write("huge", "3e38 3e38\n"), weights, output), "overflow");
  expect_refusal(run(input, weights, shell.folder() / "." / "in.csv"), "is the --input file");
  expect_refusal(run(input, weights, weights), "is the --filter file");
  expect_refusal(run(input, weights, "-"), "needs a file");
  expect_refusal(run("-", "-", output), "only one");
  expect_refusal(shell.course({"run", "10", "--output", output}), "needs --input");
  expect_refusal(shell.course({"run", "10", "--filter", weights}), "needs --input");
  CHECK(sys::read_file(input) == "1 2\n3 4\n");
  CHECK(sys::read_file(weights) == "1 1 1\n");
  CHECK(sys::read_file(output) == "earlier work");
}

}  // namespace course::test
