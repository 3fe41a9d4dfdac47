// Parts, exercises and chapter 0 lie beside the short path.
#include "learner.hpp"

namespace course::test {

static std::string ids_of(const std::vector<ChosenStep>& steps) {
  std::string ids;
  for (const ChosenStep& each : steps) ids += (ids.empty() ? "" : " ") + each.step->id;
  return ids;
}

TEST_CASE("parts come before their step, and exercises last") {
  const Catalog& catalog = context().catalog;
  CHECK(ids_of(catalog.choose("1")) == "1.1 1.2 1.3 1.4a 1.4 1.fix 1.fast 1.own");
  CHECK(ids_of(catalog.choose_required("1+")) == ids_of(catalog.choose("1")));
  CHECK(ids_of(catalog.choose_required("1")) == "1.1 1.2 1.3 1.4");
  CHECK(ids_of(catalog.choose_required("1.own")) == "1.own");
  CHECK(ids_of(catalog.choose_required("")).starts_with("1.1 1.2 1.3 1.4 2.1 "));
  for (const ChosenStep& each : catalog.choose("1")) {
    CHECK(ids_of(catalog.choose(sys::Path(each.step->file).filename())) == each.step->id);
  }
}

TEST_CASE("progress begins at chapter 0, and shows where the short path goes on") {
  const std::string out = Shell().course({}).out;
  CHECK(contains(out, "Next: 0.1"));
  CHECK(contains(out, "+ 0.1 "));
  CHECK(contains(out, "The short path goes on at 1.1"));
}

TEST_CASE("an optional step counts for a chapter's check only once it is begun") {
  const Shell shell;
  for (const ChosenStep& each : context().catalog.choose_required("1")) {
    shell.write("workspace/" + each.step->file,
                sys::read_file(context().solutions() / each.step->file));
  }
  const sys::Command check = {"check", "1", "--no-nvcc", "--backend", "emulator"};
  const Ran without = shell.course(check);
  CHECK(without.status == 0);
  CHECK(contains(without.out, "4 of the others are optional"));
  CHECK(shell.course({"check", "1.own"}).status == 1);

  shell.write("workspace/" + context().catalog.choose("1.own").front().step->file, "oops");
  CHECK(shell.course(check).status == 1);
}

TEST_CASE("an untouched fix or fast step shows its first diagnosis") {
  const Shell shell;
  const Ran fast = shell.course({"check", "1.fast", "--no-nvcc", "--backend", "emulator"});
  CHECK(fast.status == 1);
  CHECK(contains(fast.out, "not-started"));
  CHECK(contains(fast.out, "as it is given: over-budget"));
  CHECK(contains(shell.course({"check", "1.fix"}).out, "as it is given: "));
}

}  // namespace course::test
