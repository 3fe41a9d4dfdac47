#include "harness/protocol.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

namespace emu {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Options, count, order, seed, max_idle_steps, full_card, fast,
                                   cores, own_multiprocessors)
}

namespace course {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Placement, offset, pinned, pageable)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Argument::Patch, at, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Argument, role, name, element_size, bytes, placement,
                                   content_bytes, patches, members)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Call, arguments, job, keep_scratch, bare, must_free, timing,
                                   emulator)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Times, median, lower_quartile, upper_quartile, first,
                                   repetitions)

static bool send_header(const Send& send, const nlohmann::json& header) {
  const std::string bytes = header.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  const uint64_t size = bytes.size();
  return send(&size, sizeof size) && send(bytes.data(), size);
}

static std::optional<nlohmann::json> receive_header(const Receive& receive) {
  constexpr uint64_t longest = uint64_t{64} << 20;
  uint64_t size = 0;
  if (!receive(&size, sizeof size) || size > longest) return std::nullopt;
  std::string bytes(size, '\0');
  if (!receive(bytes.data(), size)) return std::nullopt;
  return nlohmann::json::parse(bytes);
}

bool send_call(const Send& send, const Call& call) {
  return send_header(send, call) && std::ranges::all_of(call.arguments, [&](const Argument& each) {
           return send(each.contents.get(), each.content_bytes);
         });
}

std::optional<Call> receive_call(const Receive& receive) {
  const std::optional<nlohmann::json> header = receive_header(receive);
  if (!header) return std::nullopt;
  Call call = header->get<Call>();
  for (Argument& argument : call.arguments) {
    const auto bytes = std::make_shared<std::vector<char>>(argument.content_bytes);
    if (!receive(bytes->data(), bytes->size())) return std::nullopt;
    argument.contents = {bytes, bytes->data()};
  }
  return call;
}

void save_call(const Call& call, const std::string& file) {
  std::ofstream out(file, std::ios::app);
  send_call(
      [&](const void* bytes, std::streamsize size) {
        return out.write(static_cast<const char*>(bytes), size).good();
      },
      call);
}

std::vector<Call> saved_calls(const std::string& file) {
  std::ifstream in(file);
  const Receive read = [&](void* bytes, std::streamsize size) {
    return in.read(static_cast<char*>(bytes), size).good();
  };
  std::vector<Call> calls;
  while (std::optional<Call> call = receive_call(read)) calls.push_back(std::move(*call));
  return calls;
}

bool send_reply(const Send& send, const Reply& reply) {
  return send_header(send, {{"end", reply.end},
                            {"message", reply.message},
                            {"report", emu::to_json_text(reply.report)},
                            {"times", reply.times}}) &&
         std::ranges::all_of(reply.outputs.arrays, [&](const auto& array) {
           return send(array.second.data(), array.second.size());
         });
}

std::optional<Reply> receive_reply(const Receive& receive, const Call& call) {
  Reply reply;
  try {
    const std::optional<nlohmann::json> header = receive_header(receive);
    if (!header) return std::nullopt;
    header->at("end").get_to(reply.end);
    header->at("message").get_to(reply.message);
    header->at("times").get_to(reply.times);
    reply.report = emu::report_from_json_text(header->at("report"));
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
  if (reply.end > Reply::End::timed_out) return std::nullopt;
  for (const Argument& argument : call.arguments) {
    if (reply.end != Reply::End::returned || argument.role != Argument::Role::output) continue;
    std::vector<char> bytes(argument.bytes);
    if (!receive(bytes.data(), bytes.size())) return std::nullopt;
    reply.outputs.arrays.emplace_back(argument.name, std::move(bytes));
  }
  return reply;
}

}  // namespace course
