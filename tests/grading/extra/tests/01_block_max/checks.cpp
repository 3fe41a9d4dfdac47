#include "harness/judge/checks.hpp"

#include "problems.hpp"

TEST_CASE("a private case: 4242 values") {
  course::check(maximum_job, {4242}, [](size_t count, course::Random& random) {
    return maximum_of(random.values(count, -1.0f, 1.0f));
  });
}
