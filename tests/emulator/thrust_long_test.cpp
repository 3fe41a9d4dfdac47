#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("Thrust's cases give their findings with the plain system") {
  check_cases(Compiler::plain_thrust, "thrust");
  check_cases(Compiler::fast, "thrust");
}

TEST_CASE("a functor that only the host can call is a compile error at its line") {
  const std::string head = "#include <thrust/execution_policy.h>\n#include <thrust/for_each.h>\n";
  for (const Compiler compiler : {Compiler::plain_thrust, Compiler::configured}) {
    const emu::Built built =
        build_text(head + R"(struct Clear { void operator()(int& x) const { x = 0; } };
struct Keep { void operator()(int&) const {} };
int main() {
  int* p = nullptr;
  thrust::for_each(thrust::device, p, p, Clear());
  thrust::for_each(thrust::device, p, p, [](int& x) { x = 1; });
  thrust::for_each(thrust::host, p, p, Keep());
  thrust::for_each(thrust::device, p, p, [] __device__(int& x) { x = 2; });
})",
                   compiler);
    INFO(built.diagnostics);
    CHECK(built.status == emu::Built::Status::failed);
    for (const int line : {3, 4, 8, 10}) {
      CHECK(contains(built.diagnostics, "program.cu:" + std::to_string(line) + ':') ==
            (line == 3 || line == 8));
    }
  }
}

}  // namespace course::test
