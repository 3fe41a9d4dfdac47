#include <cmath>
#include <cstdint>

#include "fixture.hpp"

TEST_CASE_FIXTURE(InputFixture, "numbers may be spelt in the usual ways") {
  CHECK(column("+1\n.5\n2.\n1E+3\n-2.5e-1\n\u22123\n007\n") ==
        Values{1, 0.5, 2, 1000, -0.25, -3, 7});
  CHECK(column("n,v\na,\"1,234.5\"\nb,\"2,000\"\n") == Values{1234.5, 2000});
  CHECK(column("n;v\na;1.234,5\nb;2.000\n") == Values{1234.5, 2000});
  CHECK(column("n;v\na;1\u00A0234,5\nb;2'000\n") == Values{1234.5, 2000});
  CHECK(column("n;v\na;1,125\n") == Values{1.125});
  CHECK(column("n,v\na,1.125\n") == Values{1.125});

  const Values special = column("NaN\n-nan\nInf\n-Infinity\n");
  REQUIRE(special.size() == 4);
  CHECK((std::isnan(special[0]) && std::isnan(special[1])));
  CHECK((special[2] == INFINITY && special[3] == -INFINITY));
}

TEST_CASE_FIXTURE(InputFixture, "a mark that may separate decimals or thousands needs an option") {
  for (const std::string saved : {"n\tv\na\t1,250\n", "n;v\na;1.250\n", "n;v\na;1.250\nb;2,5\n",
                                  "n,v\na,\"1,250\"\nb,2.5\n", "n;v\na;1.5\nb;2,5\n"}) {
    check_mentions(error(saved), "data.csv:2: ");
    check_mentions(error(saved), "--decimal");
  }
  format.decimal = course::parse_decimal_mark("comma");
  CHECK(column("n;v\na;1.250\nb;1,250\n") == Values{1250, 1.25});
  format.decimal = course::parse_decimal_mark(".");
  CHECK(column("n;v\na;1.250\nb;1,250\n") == Values{1.25, 1250});
}

TEST_CASE_FIXTURE(InputFixture, "a number is never read from part of a cell") {
  for (const std::string cell : {"12kg", "1.2.3", "0x10", "1e", "--1", "5%", "(2)", "2-", "1 2"}) {
    check_mentions(error("n,v\na,1\nb," + cell + "\n"), ":3: column \"v\" holds \"" + cell);
  }
}

TEST_CASE_FIXTURE(InputFixture, "integers are exact or refused") {
  CHECK(column<int64_t>("9223372036854775807\n-9223372036854775808\n9007199254740993.0\n") ==
        std::vector<int64_t>{INT64_MAX, INT64_MIN, 9007199254740993});
  CHECK(column<uint32_t>("4294967295\n-0\n12.00\n1.5e3\n") ==
        std::vector<uint32_t>{UINT32_MAX, 0, 12, 1500});
  for (const std::string cell : {"2147483648", "-2147483649", "1.5", "1.00000000000000000001",
                                 "nan", "inf", "1e999999999"}) {
    check_mentions(error<int32_t>("1\n" + cell + "\n"),
                   ":2: column 1 holds \"" + cell + "\", but needs whole");
  }
  check_mentions(error<uint32_t>("-1\n"), "from 0 to 4294967295");
  check_mentions(error<int64_t>("9223372036854775808\n"), "needs whole numbers");
}

TEST_CASE_FIXTURE(InputFixture, "overflow is refused, and rounding that changes a value is noted") {
  check_mentions(error<float>("1\n-1e39\n"),
                 ":2: column 1 holds \"-1e39\", which overflows a float");
  check_mentions(error("1e309\n"), "overflows a double");
  CHECK(column<float>("3.4028235e38\n1e-40\n0.1\n16777218\n") ==
        std::vector<float>{3.4028235e38F, 1e-40F, 0.1F, 16777218});
  CHECK(notes.str().empty());
  CHECK(column<float>("1\n16777217\n") == std::vector<float>{1, 16777216});
  check_mentions(notes.str(), ":2: note: column 1 holds \"16777217\", which is rounded");
  CHECK(column<float>("1e-60\n") == std::vector<float>{0});
  check_mentions(notes.str(), "rounded");
}
