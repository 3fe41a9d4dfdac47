#include "base/parallel.hpp"

#include <algorithm>
#include <mutex>
#include <thread>
#include <vector>

namespace sys {

void in_parallel(size_t count, size_t jobs, const std::function<void(size_t)>& work,
                 const std::function<void(size_t)>& done) {
  std::mutex mutex;
  std::vector<bool> finished(count);
  size_t next_to_start = 0;
  size_t next_to_report = 0;
  std::exception_ptr failure;

  const auto worker = [&] {
    std::unique_lock lock(mutex);
    while (next_to_start < count && !failure) {
      const size_t index = next_to_start++;
      try {
        lock.unlock();
        work(index);
        lock.lock();
        finished[index] = true;
        while (done && next_to_report < count && finished[next_to_report]) done(next_to_report++);
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        if (!failure) failure = std::current_exception();
      }
    }
  };
  if (jobs == 0) jobs = std::max(1u, std::thread::hardware_concurrency());
  std::vector<std::thread> threads(std::min(jobs, count));
  for (std::thread& thread : threads) thread = std::thread(worker);
  for (std::thread& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sys
