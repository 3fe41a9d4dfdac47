#include "trace/traced.hpp"

using namespace course::test;

// The picture whose description begins with `start`.
static std::string picture(const std::string& page, const std::string& start) {
  const size_t begin = page.find("aria-label=\"" + start);
  REQUIRE_MESSAGE(begin != std::string::npos, start);
  return page.substr(begin, page.find("</svg>", begin) - begin);
}

TEST_CASE("a picture has the values, the idle lanes, the sectors and the bank conflicts") {
  const Shell shell;
  const std::string page = sys::read_file(traced(shell, {known_program, "--", "spread"}));

  const std::string load = picture(page, "line 12:");
  CHECK(contains(load, "1 request, 6 sectors"));
  CHECK(contains(load, "writes tile: 1 request, 1 bank conflict"));
  CHECK(contains(load, ">146<"));    // in[46]
  CHECK(!contains(load, ">145<"));   // which nobody reads
  CHECK(contains(load, ">102.2<"));  // tile[2], which is known only after the store
  CHECK(occurrences(load, "class=\"idle\"") == 8);
  CHECK(occurrences(load, "!<") == 16);  // words 0 to 14 and 32 to 46 share their banks
  CHECK(contains(load, "if (lane &lt; 24)"));
  CHECK(occurrences(page, "<tr class=\"barrier\">") == 1);

  CHECK(contains(picture(page, "line 14:"), ">46.5<"));
  CHECK(contains(picture(page, "line 17:"), ">0 &gt; 35<"));
  CHECK(occurrences(picture(page, "line 16:"), "104.2") == 2);  // the copy of a struct
}

TEST_CASE("a race is drawn on its two accesses, in whatever blocks they are") {
  const Shell shell;
  const std::string page = sys::read_file(traced(shell, {known_program, "--", "clash"}));
  CHECK(contains(page, "global-race"));
  const std::string race = picture(page, "A race");
  for (const char* part : {"[5]<", "of block 2<", "of block 4<", ">writes<", ">reads<"}) {
    CHECK_MESSAGE(contains(race, part), part);
  }
  CHECK(occurrences(picture(page, "line 22:"), ">RACE<") == 1);
  CHECK(occurrences(picture(page, "line 23:"), ">RACE<") == 1);
  CHECK(!contains(page, "<script"));
  CHECK(!contains(page, "<img"));
}

TEST_CASE("a long run makes a short page that says so") {
  const Shell shell;
  const std::string page = sys::read_file(traced(shell, {known_program, "--", "long"}));
  CHECK(page.size() < 4'000'000);
  CHECK(contains(page, "The block did more than is shown here"));
  CHECK(contains(page, "Only the first 24 launches"));
}

TEST_CASE("a step is traced from the learner's file") {
  const Shell shell;
  const std::string file = "01_block_max/step3_sequential.cu";
  std::string source = sys::read_file(context().solutions() / file);
  const std::string right = sys::read_file(traced(shell, {"1.3", "--solutions", "--size", "600"}));
  CHECK(contains(right, "right on this input"));
  CHECK(contains(right, "3 blocks of 256 threads"));
  CHECK(contains(right, "128 of 256"));
  CHECK(!contains(right, "class=\"race\""));

  source.erase(source.rfind("__syncthreads();"), sizeof "__syncthreads();" - 1);
  sys::write_file(shell.workspace() / file, source);
  const std::string racy = sys::read_file(traced(shell, {"1.3"}));
  CHECK(contains(racy, "shared-race"));
  CHECK(occurrences(racy, "class=\"race\"") >= 4);
}

TEST_CASE("a step that is not started is not called wrong") {
  const Shell shell;
  const Ran ran = shell.course({"trace", "1.3", "--output", shell.folder() / "page.html"});
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, ": not-started"));
  CHECK(contains(ran.out, "--solutions"));
}

TEST_CASE("bad usage is refused, and nothing is overwritten") {
  const Shell shell;
  const std::string mine = shell.write("mine.cu", "int main() { return oops; }");
  const std::string page = shell.folder() / "page.html";
  const auto refused = [&](const sys::Command& arguments, int status, const std::string& says) {
    const Ran ran = shell.course(sys::join({{"trace"}, arguments}));
    CHECK(ran.status == status);
    CHECK_MESSAGE(contains(ran.err, says), ran.err);
  };
  refused({mine, "--output", mine}, 2, ".html");
  refused({mine, "--output", page}, 1, "oops");
  refused({"missing.cu"}, 2, "no file");
  refused({"1"}, 2, "which step");
  refused({"1.2", "--size", "2^30"}, 2, "at most");
  refused({"1.2", "--solutions", "--case", "odd", "--output", page}, 2, "\"random values\"");
  refused({"1.2", "--solutions", "--block", "9", "--output", page}, 2, "2 blocks");
  CHECK(sys::read_file(mine) == "int main() { return oops; }");
  CHECK(!std::filesystem::exists(page));
}
