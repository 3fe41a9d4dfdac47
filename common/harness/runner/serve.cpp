#include "harness/runner/serve.hpp"

#include <sys/socket.h>

#include <cstdio>

#include "base/process.hpp"
#include "harness/device/local_runner.hpp"
#include "harness/protocol.hpp"

namespace course {

// A single transfer stops short of 2 GiB.
template <typename Byte, typename Transfer>
static bool transfer_all(Byte* bytes, size_t size, Transfer transfer) {
  while (size > 0) {
    const ssize_t done = transfer(sys::channel_descriptor, bytes, size, 0);
    if (done <= 0) return false;
    bytes += done;
    size -= done;
  }
  return true;
}

static bool receive_bytes(void* bytes, size_t size) {
  return transfer_all(static_cast<char*>(bytes), size, recv);
}

static bool send_bytes(const void* bytes, size_t size) {
  return transfer_all(static_cast<const char*>(bytes), size, send);
}

void answer_call(const Reply& reply) {
  std::fflush(stdout);
  send_reply(send_bytes, reply);
}

int serve(Device& device) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // what a step prints before it crashes is wanted most
  LocalRunner runner(device, entries());
  while (const std::optional<Call> call = receive_call(receive_bytes)) {
    answer_call(runner.call(*call));
  }
  return 0;
}

}  // namespace course
