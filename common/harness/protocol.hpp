// Calls and replies between processes: a length, a JSON header, and then the arrays as they are.
#pragma once

#include <functional>
#include <optional>

#include "harness/call.hpp"

namespace course {

// Each moves all of the bytes, or returns false.
using Send = std::function<bool(const void*, size_t)>;
using Receive = std::function<bool(void*, size_t)>;

bool send_call(const Send& send, const Call& call);
std::optional<Call> receive_call(const Receive& receive);

bool send_reply(const Send& send, const Reply& reply);

// The sender may be a student's program: sizes come from the call, and garbage is no reply.
std::optional<Reply> receive_reply(const Receive& receive, const Call& call);

// Appends it to the file.
void save_call(const Call& call, const std::string& file);
std::vector<Call> saved_calls(const std::string& file);

}  // namespace course
