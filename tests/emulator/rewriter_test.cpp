#include "emulator/compiler/rewriter.hpp"

#include <random>

#include "emulator/compiler/views.hpp"
#include "emulator/emulated.hpp"

namespace course::test {
namespace {

size_t occurrences(std::string_view whole, std::string_view part) {
  size_t count = 0;
  for (size_t at = 0; (at = whole.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

// Each looks like something that the rewriter changes, and is not.
const std::vector<std::string> look_alikes = {R"~("k<<<1, 2>>>(x); __shared__ int a[2];")~",
                                              R"~("\" __global__ void f() { return; } \\")~",
                                              R"~(R"x(" k<<<1, 2>>>(); )" __device__ int y;)x")~",
                                              R"~(u8"__host__ cudaMalloc(&p, 4)")~",
                                              "operator<<<T>(out, x)",
                                              "operator<< <T>(out, x)"};

const std::vector<std::string> fragments = {"__global__",
                                            "__device__",
                                            "__host__",
                                            "__shared__",
                                            "__constant__",
                                            "__managed__",
                                            "__launch_bounds__",
                                            "__noinline__",
                                            "__attribute__",
                                            "extern",
                                            "static",
                                            "const",
                                            "struct",
                                            "template",
                                            "return",
                                            "asm",
                                            "void",
                                            "int",
                                            "float4",
                                            "kernel",
                                            "cudaMalloc",
                                            "<<<",
                                            ">>>",
                                            "<",
                                            ">",
                                            "(",
                                            ")",
                                            "[",
                                            "]",
                                            "{",
                                            "}",
                                            ";",
                                            ";",
                                            ",",
                                            "=",
                                            "*",
                                            "&",
                                            "::",
                                            "->",
                                            ".",
                                            ":",
                                            "1'000",
                                            "'\"'",
                                            "\n",
                                            "k<<<1, 2>>>(a);",
                                            "__global__ void k(int* p) {",
                                            "__shared__ int tile[4];",
                                            "cudaMalloc(&p, 4);"};

}  // namespace

TEST_CASE("the rewriter leaves plain C++ alone") {
  std::vector<std::string> sources = look_alikes;
  sources.insert(sources.end(), {"a<b<c<int>>>(x);", "x = 1'000 << 2 >> 1;",
                                 "__attribute__((__noinline__)) void f();", "// k<<<1, 1>>>();",
                                 "void f() { static int x; return; }"});
  for (const std::string& source : sources) CHECK(emu::rewrite(source).source == source);
}

TEST_CASE("a launch takes the whole name of its kernel, and nothing before it") {
  const std::pair<std::string, std::string> launches[] = {
      {"k<<<1, 2>>>(a);", "k"},
      {"if (x) ::space::k<T, (1 > 2)><<<n >> 1, f<g<int>>()>>>(a);", "::space::k<T, (1 > 2)>"},
      {"pick<float>(n)<<<1, 2>>>(a);", "pick<float>(n)"},
      {"else table[i] << < 1, 2 >> > (a);", "table[i]"},
      {"if (x) (*pointer)<<<1,\n2>>>(a);", "(*pointer)"}};
  for (const auto& launch : launches) {
    const std::string rewritten = emu::rewrite(launch.first).source;
    INFO(rewritten);
    CHECK(contains(rewritten, "{ " + launch.second + "(__emu_arguments...)"));
    CHECK(occurrences(rewritten, "\n") == occurrences(launch.first, "\n"));
  }
}

TEST_CASE("an asm statement that is refused keeps its text") {
  const std::string statement = R"~(asm("k<<<1, 2>>>(x);" operator<< <T>(out, x));)~";
  CHECK(contains(emu::rewrite("__device__ void f() { " + statement + " }").source, statement));
}

TEST_CASE("a stray bracket does not send the search for a declaration's start round in circles") {
  CHECK(contains(emu::rewrite(") __shared__ int a; __attribute__").source, "shared_variable"));
  CHECK(
      contains(emu::rewrite(") __global__ void k() {} __launch_bounds__").source, "enter_kernel"));
}

TEST_CASE("fuzz: among any tokens, strings, operator<< and lines survive") {
  std::mt19937_64 random(seed());
  for (int round = 0; round < 20000; ++round) {
    std::string source;
    for (size_t left = random() % 40; left > 0; --left) {
      const std::vector<std::string>& choices = random() % 8 == 0 ? look_alikes : fragments;
      source += choices[random() % choices.size()] + ' ';
    }
    const std::string rewritten = emu::rewrite(source).source;
    INFO(source, "\nbecame\n", rewritten);
    REQUIRE(occurrences(rewritten, "\n") == occurrences(source, "\n"));
    // The arguments of an attribute are dropped with it.
    if (contains(source, "__launch_bounds__") || contains(source, "__attribute__")) continue;
    for (const std::string& kept : look_alikes)
      REQUIRE(occurrences(rewritten, kept) >= occurrences(source, kept));
  }
}

TEST_CASE("fuzz: a damaged program keeps its lines, and two equal views merge into the same") {
  std::mt19937_64 random(seed());
  const std::string program = sys::read_file(emulator_test_file("programs/cases/language.cu"));
  for (int round = 0; round < 3000; ++round) {
    std::string source = program.substr(random() % program.size(), 600);
    for (int damage = 0; damage < 4; ++damage) {
      const std::string replacement = random() % 2 == 0
                                          ? fragments[random() % fragments.size()]
                                          : std::string(1, static_cast<char>(random()));
      source.replace(random() % source.size(), random() % 4, replacement);
    }
    INFO(source);
    REQUIRE(occurrences(emu::rewrite(source).source, "\n") == occurrences(source, "\n"));
    REQUIRE(emu::merge_views(source, source) == source);
  }
}

}  // namespace course::test
