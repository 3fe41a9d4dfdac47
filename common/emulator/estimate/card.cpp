#include "emulator/estimate/card.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"

namespace emu {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(
    Card, name, calibrated, multiprocessors, threads_per_multiprocessor, blocks_per_multiprocessor,
    shared_bytes_per_multiprocessor, l2_bytes, clock_ghz, launch_us, block_start_ns, host_call_us,
    launch_and_wait_us, copy_us, pinned_gb_per_s, pageable_gb_per_s, float_lanes, double_lanes,
    special_lanes, shuffle_lanes, tensor_products, l1_lines, shared_atomic_cycles,
    shared_float_atomic_cycles, arithmetic_cycles, shuffle_cycles, barrier_cycles, shared_cycles,
    l1_cycles, l2_cycles, memory_cycles, memory_gb_per_s, l2_read_gb_per_s, l2_write_gb_per_s,
    multiprocessor_gb_per_s, l2_reads_per_ns, l2_writes_per_ns, l2_atomics_per_ns,
    same_word_atomic_ns, same_word_float_atomic_ns)

static Card card_in(const std::string& text, const std::string& source) {
  const auto refusal = [&](const std::string& why) {
    return std::runtime_error(
        fmt::format("{} is not a card's file: {}. See docs/estimates.md#cards", source, why));
  };
  try {
    const nlohmann::json json = nlohmann::json::parse(text);
    const nlohmann::json needed = Card{};
    for (const auto& [key, example] : needed.items()) {
      if (!json.contains(key)) throw refusal(fmt::format("it has no \"{}\"", key));
      const nlohmann::json& value = json.at(key);
      if (example.is_number() && !(value.is_number() && value > 0)) {
        throw refusal(fmt::format("\"{}\" must be a number above 0", key));
      }
    }
    constexpr int most_multiprocessors = 1024;
    if (json.at("multiprocessors") < 1 || json.at("multiprocessors") > most_multiprocessors) {
      throw refusal(fmt::format("\"multiprocessors\" must be from 1 to {}", most_multiprocessors));
    }
    return json.get<Card>();
  } catch (const nlohmann::json::exception& error) {
    throw refusal(error.what());
  }
}

Card card_named(const std::string& name) {
  // They are compiled in, so that a program from `exec --output` needs no file.
  const std::map<std::string, const char*> built_in = {
#include "cards.inc"
  };
  if (const auto found = built_in.find(sys::lower_case(name)); found != built_in.end()) {
    return card_in(found->second, name);
  }
  if (std::filesystem::is_regular_file(name)) return card_in(sys::read_file(name), name);
  std::string names;
  for (const auto& card : built_in) names += card.first + ", ";
  throw std::runtime_error(fmt::format(
      "there is no card \"{}\". Name {}or a file from benchmarks/calibrate.cu", name, names));
}

void choose_card(const std::optional<std::string>& name) {
  if (name) {
    card_named(*name);
    const bool is_file = std::filesystem::is_regular_file(*name);
    setenv(card_variable, is_file ? std::filesystem::absolute(*name).c_str() : name->c_str(), 1);
  }
  chosen_card();
}

const Card& chosen_card() {
  const char* name = std::getenv(card_variable);
  // Never destroyed: it is read when the program exits.
  static const Card& card = *new Card(card_named(name != nullptr ? name : "h100"));
  return card;
}

}  // namespace emu
