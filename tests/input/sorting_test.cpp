#include <sys/resource.h>

#include <csignal>

#include "fixture.hpp"

namespace fs = std::filesystem;
using Ranks = std::vector<uint32_t>;

TEST_CASE_FIXTURE(InputFixture, "sort keys are exact beyond double precision") {
  const auto ranks = [&](const std::string& saved) { return open(saved).sort_keys("").ranks; };
  CHECK(ranks("9007199254740993\n9007199254740992\n-9007199254740992\n-9007199254740993\n") ==
        Ranks{3, 2, 1, 0});
  CHECK(ranks("0.10000000000000000001\n0.1\n1e-1\n0.09999999999999999999\n") == Ranks{2, 1, 1, 0});
  CHECK(ranks("nan\ninf\n1e999\n1e-999\n0\n-0.0\n-1e-999\n-1e999\n-inf\nnan\n") ==
        Ranks{7, 6, 5, 4, 3, 3, 2, 1, 0, 7});
  CHECK(open("10\n9\n10\n").sort_keys("").distinct == 2);
}

TEST_CASE_FIXTURE(InputFixture, "a text column sorts by bytes, but a spoilt number is refused") {
  CHECK(open("n,v\npear,1\n\"apple\",2\nZed,3\napple,4\n").sort_keys("n").ranks ==
        Ranks{2, 1, 0, 1});
  check_mentions(notes.str(), "ordered as text");
  check_mentions(error_from([&] { open("v\n10\n9\noops\n").sort_keys("v"); }), ":4: ");
}

TEST_CASE_FIXTURE(InputFixture, "writing moves the rows and keeps every other byte") {
  const std::string top = "\xEF\xBB\xBFResults\r\nk;note\r\n";
  const std::string first = "3,50; \"a;\"\"b\"\"\nc\" ";
  const course::Table table = open(top + first + "\r\n\r\n001;x\r\n2e0;y");
  table.write_rows(Ranks{1, 2, 0}, folder + "/sorted.csv");
  CHECK(load("sorted.csv") == top + "001;x\r\n\r\n2e0;y\r\n" + first);
}

TEST_CASE_FIXTURE(InputFixture, "the output may be the input, also through a link") {
  const course::Table table = open("n,k\na,2\nb,1\nTotal,3\n");
  const auto permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(folder + "/data.csv", permissions);
  fs::create_symlink("data.csv", folder + "/link.csv");
  table.write_rows(Ranks{1, 0}, folder + "/link.csv");
  CHECK(load("data.csv") == "n,k\nb,1\na,2\nTotal,3\n");
  CHECK(fs::is_symlink(folder + "/link.csv"));
  CHECK(fs::status(folder + "/data.csv").permissions() == permissions);
}

TEST_CASE_FIXTURE(InputFixture, "a write that fails leaves the old file and nothing else") {
  const std::string saved = "k\n222222\n111111\n";
  const course::Table table = open(saved);
  const std::string path = folder + "/data.csv";
  CHECK_THROWS_AS(table.write_rows(Ranks{1, 1}, path), std::invalid_argument);
  CHECK_THROWS_AS(table.write_rows(Ranks{0}, path), std::invalid_argument);
  CHECK_THROWS_AS(table.write_rows(Ranks{1, 0}, folder + "/no/such.csv"), course::InputError);

  // A limit on the size of files stands in for a full disk.
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tiny{4, usual.rlim_max};
  const auto usual_handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  const std::string message = error_from([&] { table.write_rows(Ranks{1, 0}, path); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, usual_handler);

  check_mentions(message, "data.csv: cannot write it");
  CHECK(load("data.csv") == saved);
  CHECK(std::distance(fs::directory_iterator(folder), fs::directory_iterator()) == 1);
}
