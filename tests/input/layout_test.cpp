#include "fixture.hpp"

TEST_CASE_FIXTURE(InputFixture, "a table as people save it gives the clean table's numbers") {
  for (const std::string saved : {
           "name,v\na,1.5\nb,-2\n",
           "name,v\na,1.5\nb,-2",
           "\xEF\xBB\xBFv,name\r\n1.5,a\r\n-2,b\r\n",
           "name,v\ra,1.5\rb,-2\r",
           "name\tv\na b\t1.5\nc, d\t-2\n",
           "name;v\na, b;1,5\nc, d;-2\n",
           "name|v\na|1.5\nb|-2\n",
           "  name    v\n  a    1.5\n  \"b c\"\t-2  \n",
           "name , V \n a , 1.5 \n b , -2\n",
           "\"name\",\"v\"\n\"a, \"\"x\"\"\",\"1.5\"\n\"two\nlines\",\"-2\"\n",
           "name,v\n5\" nail,1.5\n\"Big\" Jim,-2\n",
           "\nname,v\n\na,1.5\n   \n,\nb,-2\n,\n\n",
           "name,v,\na,1.5,\nb,-2,\n",
           "name,v\na,1.5,\nb,-2,\n",
           "Results\nname,v\na,1.5\nb,-2\n",
           "Results,\n,\nname,v\na,1.5\nb,-2\n",
           "Results, 2024\nname,v\na,1.5\nb,-2\n",
           "Results of run 7\nname v\na 1.5\nb -2\n",
           "Some results\nv\n1.5\n-2\n",
           "Rows,2\nSource,lab\n\nname,v,unit\na,1.5,m\nb,-2,m\n",
           "sep=;\nname;v\na;1.5\nb;-2\n",
           "# saved by numpy\n# v w\n1.5 7\n# a remark\n-2 8\n",
           "```csv\nv\n1.5\n-2\n```\n",
           "\"v\" \"w\"\n\"1\" 1.5 7\n\"2\" -2 8\n",
           "tags,v\n1;2;3,1.5\n4;5;6,-2\n",
           "v\n1,5\n-2\n",
           "name,v\na,1.5\nb,-2\nTotal,-0.5\n",
       }) {
    CAPTURE(saved);
    CHECK(column(saved, "v") == Values{1.5, -2});
  }
}

TEST_CASE_FIXTURE(InputFixture, "without a header the first row is data") {
  for (const std::string saved :
       {"1.5\n-2\n", "a,1.5\nb,-2\n", "a;1,5\nb;-2,0\n", "Results\na,1.5\nb,-2\n", "1.5 -2\n",
        "1.5,-2", "2024-01-01 10:00,1.5\n2024-01-02 11:00,-2\n"}) {
    CAPTURE(saved);
    CHECK(column(saved) == Values{1.5, -2});
  }
  CHECK(column("1 2\n3\t4\n", "2") == Values{2, 4});
  CHECK(column(",0,1\n0,5,6\n1,7,8\n", "3") == Values{6, 8});
}

TEST_CASE_FIXTURE(InputFixture, "a broken table is refused with its line") {
  const std::pair<std::string, std::string> cases[] = {
      {"a,b\n1,2\n3\n4,5\n", ":3: \"3\" has 1 cell"},
      {"a,b\n1\n2,3\n4,5\n", ":2: \"1\" has 1 cell"},
      {"a,b\n1,2\n3,4,5\n6,7\n", ":3: \"3,4,5\" has 3 cells"},
      {"a,b\n1,2,3\n4,5,6\n", ":1: the header has 2 names"},
      {"1,2\n3;4\n5;6\n7;8\n", ":1: "},
      {"a,b\n1,\"x\n2,y\n", ":2: a quote opens"},
      {"a,b\n1,\"x\n2,y\n3,\"z\"\n", ":2: a quote opens"},
      {"a,b\n1,\"x\r\ny\"\r\n,z\n", ":4: column \"a\" has an empty cell"},
      {"a\n1\n\"\"\n2\n", ":3: column \"a\" has an empty cell"},
      {"a\noops\n1\n2\n", ":2: column \"a\" holds \"oops\""},
      {"N/A\n1\n2\n", ":1: column 1 holds \"N/A\", a missing value"},
      {"a,b\n1,2\na,b\n3,4\n", ":3: column \"a\" holds \"a\""},
      {"a\n1\n\x1B[2J\n", "holds \"?[2J\""},
      {"\xFF\xFE"
       "1",
       ":1: this is UTF-16"},
      {"PK\3\4", ":1: this is a workbook"},
      {"[1, 2, 3]", ":1: this is JSON"},
  };
  for (const auto& [saved, complaint] : cases) {
    check_mentions(error(saved, "1"), "data.csv");
    check_mentions(error(saved, "1"), complaint);
  }
}

TEST_CASE_FIXTURE(InputFixture, "a first row that may be a header or data needs an option") {
  for (const std::string saved : {"id,2019,2020\n1,5,6\n2,7,8\n", "name,2019,2020\nx,1.5,2.5\n",
                                  "1,oops\n2,3\n", "12kg\n1\n2\n", "0,1,2\n0.5,0.6,0.7\n"}) {
    check_mentions(error(saved, "1"), "--header or --no-header");
  }
  format.header = true;
  CHECK(column("name,2019,2020\nx,1.5,2.5\n", "2020") == Values{2.5});
  format.header = false;
  CHECK(column("name,2019,2020\nx,1.5,2.5\n", "3") == Values{2020, 2.5});
}

TEST_CASE_FIXTURE(InputFixture, "lines that may be one number or two need an option") {
  for (const std::string saved : {"1,5\n2\n3,25\n", "1,000\n2,050\n", "My data\n1,5\n2,5\n"}) {
    check_mentions(error(saved, "1"), "--delimiter none");
  }
  CHECK(column("1,5\n2,25\n", "2") == Values{5, 25});
  check_mentions(notes.str(), "--delimiter none");
  format.delimiter = course::parse_delimiter("none");
  CHECK(column("1,5\n2\n3,25\n") == Values{1.5, 2, 3.25});
  format.delimiter = course::parse_delimiter(":");
  CHECK(column("1:5\n2:6\n", "2") == Values{5, 6});
  CHECK_THROWS_AS(course::parse_delimiter("tabs"), course::InputError);
}

TEST_CASE_FIXTURE(InputFixture, "what is skipped is reported, and a clean file has no notes") {
  open("Results\nname,v\na,1\n\nb,2\nTotal,3\n");
  check_mentions(notes.str(), ":1: note: skipped 1 line of title");
  check_mentions(notes.str(), ":4: note: blank rows");
  check_mentions(notes.str(), ":6: note: left out the row of totals");
  CHECK(column("word,v\na,1\nb,2\ntotal,7\n") == Values{1, 2, 7});
  column("name,v\na,1\nb,2\n\n", "v");
  CHECK(notes.str().empty());
}

TEST_CASE_FIXTURE(InputFixture, "an empty file and a lone header have no rows") {
  for (const std::string saved : {"", "\n\n", "v\n", "a,b\n"}) {
    CHECK(column(saved).empty());
    check_mentions(notes.str(), "no rows");
  }
}

TEST_CASE_FIXTURE(InputFixture, "pandas' numbered header above floats or text needs an option") {
  for (const std::string saved :
       {"0\n-1.5\n-3.5\n-0.5\n", "0\r\n1e-05\r\n2.0\r\n", "0\npear\nfig\n",
        "0,1\n-1.5,-2.25\n-3.5,-4.75\n", "0,1,label\n-1.5,-2.25,a\n-3.5,-4.75,b\n",
        "label,0,1\na,1.5,2.5\nb,3.5,4.5\n", "0;1\n1,5;2,5\n3,5;4,5\n", "0\t1\n7\t2.5\n8\t4.5\n",
        "0 1\n1.5 2.5\n", "0,1\na,5\nb,6\n", "\"0\",\"1\"\n,2.5\n1.5,3.5\n",
        "Results\n0,1\n1.5,2.5\n"}) {
    CAPTURE(saved);
    check_mentions(error(saved, "1"), "--header or --no-header");
  }
  format.header = true;
  CHECK(column("0\n-1.5\n-3.5\n") == Values{-1.5, -3.5});
  format.header = false;
  CHECK(column("0\n-1.5\n-3.5\n") == Values{0, -1.5, -3.5});
  CHECK(notes.str().empty());
}

TEST_CASE_FIXTURE(InputFixture,
                  "a numbered first row that looks like the others is data, with a note") {
  const std::pair<std::string, Values> cases[] = {{"0\n1\n2\n", {0, 1, 2}},
                                                  {"0\n0.5\n1\n", {0, 0.5, 1}},
                                                  {"0,1,2\n3,4,5\n", {0, 1, 2, 3, 4, 5}},
                                                  {"3\n1.5\n2.5\n3.5\n", {3, 1.5, 2.5, 3.5}}};
  for (const auto& [saved, values] : cases) {
    CHECK(open(saved).matrix<double>().values == values);
    check_mentions(notes.str(), "read as data. Say which with --header or --no-header");
  }
  for (const std::string saved : {"1\n2\n3\n4\n", "0.0\n1.5\n", "0 1 2\n", "v\n0\n1.5\n"}) {
    column(saved);
    CHECK(notes.str().empty());
  }
}

TEST_CASE_FIXTURE(InputFixture, "a blank corner marks pandas' header, and its index is not data") {
  for (const std::string saved :
       {",0,1\n0,5,6\n1,7,8\n", ",0,1,label\n0,5,6,a\n1,7,8,b\n", ";0;1\r\nx;5;6\r\ny;7;8\r\n",
        ",0,1\n40,5,6\n20,7,8\n", ",a,b\n40,5,6\n20,7,8\n", ",,0,1\n1,1,5,6\n1,2,7,8\n"}) {
    CAPTURE(saved);
    CHECK(open(saved).matrix<double>().values == Values{5, 6, 7, 8});
  }
}

TEST_CASE_FIXTURE(InputFixture, "an unclosed quote is reported on the line where it opens") {
  const std::pair<std::string, std::string> cases[] = {
      {"a,b\n1,\"x\n1,2\n3,4\n", ":2: "}, {"a,\"b\n1,2\n3,4\n", ":1: "},
      {"a b\n1 \"x\n1 2\n", ":2: "},      {"a;b\r\n1,5;\"x\r\n2,5;y\r\n", ":2: "},
      {"a\n1\n\"2\n3\n", ":3: "},         {"a,b,c\n1,\"two\nlines\",\"x\n2,y,z\n", ":3: "}};
  for (const auto& [saved, line] : cases) check_mentions(error(saved, "a"), line + "a quote opens");
  CHECK(column("Sales report\nname,v\na b,1\nc d,2\n\"two\nlines\",3\n") == Values{1, 2, 3});
}
