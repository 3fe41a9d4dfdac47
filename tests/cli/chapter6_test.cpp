#include "support/course.hpp"

namespace course::test {

static Ran run_keyed(const Shell& shell, const std::string& table, const sys::Command& more = {}) {
  sys::Command arguments = {"run",   "6",       "--json",
                            "--key", "id",      "--value",
                            "v",     "--input", shell.write("rows.csv", table)};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return shell.course(arguments);
}

TEST_CASE("chapter 6 answers its example") {
  const Ran ran = Shell().course({"run", "6", "--json"});
  CHECK(ran.json()["steps"].size() == 4);
  CHECK(ran.result()["keys"] == nlohmann::json{8});
  CHECK(ran.result()["values"][0].get<double>() == doctest::Approx(0.60206));
}

TEST_CASE("chapter 6 sums a file whose keys are unsorted, negative and far apart") {
  const Ran ran =
      run_keyed(Shell(), "id,v\n9007199254740993,1.5\n-7,2\n9007199254740992,8\n-7,0.25\n");
  CHECK(ran.result()["keys"] == nlohmann::json{-7, 9007199254740992, 9007199254740993});
  CHECK(ran.result()["values"] == nlohmann::json{2.25, 8, 1.5});
}

TEST_CASE("chapter 6 joins two files by key") {
  const Shell shell;
  const std::string counts = shell.write("counts.csv", "id,n\n9,2\n1,50\n6,1\n8,3\n");
  const nlohmann::json result = run_keyed(shell, "id,v\n9,0\n8,10\n6,1\n7,5\n8,100\n",
                                          {"--entropy", "--counts", counts, "--min-count", "2"})
                                    .result();
  CHECK(result["keys"] == nlohmann::json{8, 9});
  CHECK(result["values"][0].get<double>() == doctest::Approx(210));
  CHECK(result["values"][1] == 0);
}

TEST_CASE("chapter 6 refuses bad input") {
  const Shell shell;
  const std::string twice = shell.write("twice.csv", "id,n\n1,2\n1,3\n");
  expect_refusal(run_keyed(shell, "id,v\n1,2\n1.5,2\n"), "rows.csv:3");
  expect_refusal(run_keyed(shell, "id,v\n1,2\n1,-2\n", {"--entropy"}),
                 "rows.csv:3: -2 has no logarithm");
  expect_refusal(
      run_keyed(shell, "id,v\n1,2\n", {"--entropy", "--counts", twice, "--min-count", "1"}),
      "twice.csv:3: the key 1 has a count already");
}

TEST_CASE("chapter 6 refuses bad options") {
  const Shell shell;
  const std::string counts = shell.write("counts.csv", "id,n\n1,2\n");
  expect_refusal(run_keyed(shell, "id,v\n1,2\n", {"--counts", counts}), "--counts needs --entropy");
}

TEST_CASE("chapter 6 gives a sum for each name") {
  const Shell shell;
  const std::string file = shell.write("shops.csv", "shop,amount\nOslo,1\nLima,2\nOslo,3\n");
  const Ran ran = shell.course({"run", "6", "--input", file, "--key", "shop", "--value", "amount"});
  CHECK(contains(ran.out, "Lima    2\nOslo    4\n"));

  const nlohmann::json result =
      run_keyed(shell, "id,v\n\"a \"\"b\"\"\\\n,c\",1\n007,2\n7,4\n=1+1,8\n7,16\nNA,32\n").result();
  CHECK(result["keys"] == nlohmann::json{"007", "7", "=1+1", "NA", "a \"b\"\\\n,c"});
  CHECK(result["values"] == nlohmann::json{2, 20, 8, 32, 1});
  expect_refusal(run_keyed(shell, "id,v\na,1\n,2\n"), "rows.csv:3: the key is empty");
  expect_refusal(run_keyed(shell, "id,v\na,1\ncaf\xE9,2\n"), "rows.csv:3: the key is not UTF-8");
}

TEST_CASE("chapter 6 joins two files by name") {
  const Shell shell;
  for (const std::string table : {"id,n\nb,5\nc,9\na,1\n", ",id,n\n0,b,5\n1,c,9\n2,a,1\n"}) {
    const std::string counts = shell.write("counts.csv", table);
    const nlohmann::json result = run_keyed(shell, "id,v\na,100\nb,10\n",
                                            {"--entropy", "--counts", counts, "--min-count", "2"})
                                      .result();
    CHECK(result["keys"] == nlohmann::json{"b"});
    CHECK(result["values"][0].get<double>() == doctest::Approx(10));
  }
}

}  // namespace course::test
