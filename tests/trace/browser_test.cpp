#include "support/tools.hpp"
#include "trace/traced.hpp"

using namespace course::test;

TEST_CASE("in Chromium, source text stays text") {
  require_program("chromium");
  const Shell shell;
  const sys::Path page = traced(shell, {known_program, "--", "clash"});
  // Chromium's own sandbox does not start as root, which is how containers run.
  const sys::Outcome browser = sys::run(
      {"chromium", "--headless", "--no-sandbox", "--disable-background-networking",
       "--host-resolver-rules=MAP * ~NOTFOUND", "--log-level=3",
       "--user-data-dir=" + (shell.folder() / "profile").string(), "--dump-dom",
       "file://" + page.string()},
      sys::seconds_from_now(120),
      {.capture_errors = false,
       .environment = {"DBUS_SYSTEM_BUS_ADDRESS=disabled:", "DBUS_SESSION_BUS_ADDRESS=disabled:"}});
  REQUIRE(browser.succeeded());
  const std::string& document = browser.output;
  CHECK(contains(document, "<title>known.cu: fault</title>"));
  CHECK(contains(document, "&lt;script&gt;document.title='run'&lt;/script&gt;"));
  CHECK(contains(document, "&lt;img src=x&gt;&amp;amp;"));
  CHECK(!contains(document, "<script"));
  CHECK(!contains(document, "<img"));
  CHECK(occurrences(document, "<svg") == occurrences(sys::read_file(page), "<svg"));
}
