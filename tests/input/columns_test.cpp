#include <unistd.h>

#include <cstdio>

#include "fixture.hpp"
#include "input/input_file.hpp"

TEST_CASE_FIXTURE(InputFixture, "columns are chosen by name or by number from 1") {
  const course::Table table = open("name,x,X,Price\na,1,2,3\n\nb,4,5,6\n");
  CHECK(table.column<double>("X") == Values{2, 5});
  CHECK(table.column<double>("price") == Values{3, 6});
  CHECK(table.columns<double>({"4", "x"}).values == Values{3, 1, 6, 4});
  CHECK(table.place(1) == folder + "/data.csv:4");
  for (const std::string selector : {"0", "5", "-1", "cost"}) {
    const std::string message = error_from([&] { table.column<double>(selector, "--value"); });
    check_mentions(message, "--value \"" + selector + "\"");
    check_mentions(message, "\"name\", \"x\", \"X\", \"Price\"");
  }
  check_mentions(error("v,v\n1,2\n", "v"), "both column 1 and column 2");
}

TEST_CASE_FIXTURE(InputFixture,
                  "the default column is the only one of numbers, row numbers apart") {
  CHECK(column("id,name,v\n1,a,7\n2,b,9\n") == Values{7, 9});
  check_mentions(notes.str(), "using column \"v\"");
  CHECK(column(",v\n0,7\n1,9\n") == Values{7, 9});
  CHECK(column("id\n1\n2\n") == Values{1, 2});
  check_mentions(error("id,v\n40,7\n20,9\n"), "\"id\", \"v\". Choose with --column");
  check_mentions(error("x,v\n1,7\n2,9\n"), "several columns");
  check_mentions(error("x,v\n5,7\n6,oops\n8,9\n"), "several columns");
  check_mentions(error("id,price\n1,$7\n2,$9\n"), "no column holds plain numbers");
}

TEST_CASE_FIXTURE(InputFixture, "the matrix is every numeric column but an unnamed index") {
  const course::Table table = open(",x,name,y\n0,1.5,a,2\n1,3,b,4\n2,5,c,6\n");
  const auto matrix = table.matrix<double>();
  CHECK(matrix.rows == 3);
  CHECK(matrix.columns == 2);
  CHECK(matrix.values == Values{1.5, 2, 3, 4, 5, 6});
  CHECK(matrix.names == std::vector<std::string>{"x", "y"});
  CHECK(table.numeric_columns() == matrix.names);
  check_mentions(notes.str(), "of 4 columns, using \"x\", \"y\"");
  check_mentions(error_from([&] { open("x,y\n1,2\n3,oops\n").matrix<double>(); }), ":3: ");
}

TEST_CASE_FIXTURE(InputFixture, "limits are exact, and give the caller's reason") {
  limit = {3, 5, "Use a GPU."};
  CHECK(column("v\n1\n2\n3\n").size() == 3);
  check_mentions(error("v\n1\n2\n3\n4\n"), ":5: the table has more than 3 rows. Use a GPU.");
  const course::Table table = open("a,b\n1,2\n3,4\n5,6\n");
  CHECK(table.column<double>("b") == Values{2, 4, 6});
  check_mentions(error_from([&] { table.matrix<double>(); }), "more than 5 cells. Use a GPU.");
  check_mentions(error(std::string(17 << 20, '7')), "longer than 16 MiB");
}

TEST_CASE_FIXTURE(InputFixture, "standard input may be a pipe, and an endless one is refused") {
  const auto with_input_from = [](const char* command, const auto& action) {
    std::FILE* pipe = popen(command, "r");
    REQUIRE(pipe != nullptr);
    const int original = dup(STDIN_FILENO);
    REQUIRE(original >= 0);
    dup2(fileno(pipe), STDIN_FILENO);
    action();
    dup2(original, STDIN_FILENO);
    close(original);
    pclose(pipe);
  };
  limit.rows = 100'000;
  with_input_from("seq 100000", [&] {
    const course::Table table("-", limit);
    CHECK(table.column<int32_t>("").back() == 100'000);
    CHECK(table.column<float>("").size() == 100'000);
  });
  with_input_from("yes 1", [&] {
    check_mentions(error_from([&] { course::Table("-", limit); }), "standard input:100001: ");
  });
  for (const auto& [command, cause] : {std::pair{"yes '# x'", "32 MiB of blank lines and comments"},
                                       {"seq 300; yes ''", "32 MiB of blank lines and comments"},
                                       {"yes 1 | tr -d '\\n'", "longer than 16 MiB"},
                                       {"cat /dev/zero", "not UTF-8"}}) {
    with_input_from(command, [&, expected = cause] {
      check_mentions(error_from([&] { course::Table("-", limit); }), expected);
    });
  }
  with_input_from("yes", [&] {
    check_mentions(error_from([] { course::input::InputFile("-", 1 << 20).size(); }),
                   "at most 1 MiB");
  });
}

TEST_CASE_FIXTURE(InputFixture, "a path that is no file is named") {
  check_mentions(error_from([&] { course::Table(folder + "/none", limit); }), "/none: cannot open");
  check_mentions(error_from([&] { course::Table(folder, limit); }), "is a folder");
}
