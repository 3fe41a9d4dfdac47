// The formats of printf in a kernel. Arguments are 'i' for an int or less, 'l' for a wider integer,
// 'f', 'p' for a pointer, and '?'.
#include "base/text.hpp"
#include "emulator/runtime/launch.hpp"

namespace emu {
namespace {

struct Complaint {
  std::string deed;
  const char* cure = "";
  Severity severity = Severity::error;
};

Complaint about_conversion(std::string_view conversion, char given) {
  const auto has = [&](const char* letters) {
    return conversion.find_first_of(letters) != conversion.npos;
  };
  if (has("zjtLnq")) {
    return {fmt::format("uses {} here, which a GPU does not format", conversion),
            "A kernel's printf knows only the sizes h, l and ll. Cast to unsigned long long, and "
            "use %llu."};
  }
  if (given == 0)
    return {fmt::format("gives no argument for {} here", conversion),
            "Pass one for each conversion."};
  const char wanted = has("eEfgGaA") ? 'f' : has("sp") ? 'p' : has("l") ? 'l' : 'i';
  if (given == wanted || given == '?' ||
      (given != 'f' && wanted != 'f' && given != 'i' && wanted != 'i' && !has("s")))
    return {};
  const char* name = given == 'f'   ? "a floating-point number"
                     : given == 'p' ? "a pointer"
                     : given == 'l' ? "a 64-bit integer"
                                    : "an int";
  return {fmt::format("gives {} for {} here", name, conversion),
          "printf converts nothing: it takes the bytes for what the format says. Change the "
          "format, or cast.",
          given != 'f' && wanted == 'i' ? Severity::warning : Severity::error};
}

Complaint about_format(std::string_view format, const char* kinds) {
  for (size_t at = 0; (at = format.find('%', at)) != format.npos;) {
    const size_t last = format.find_first_not_of("#0123456789-+ .*hlzjtLq", at + 1);
    if (last == format.npos) break;
    const std::string_view conversion = format.substr(at, last + 1 - at);
    at = last + 1;
    if (conversion == "%%") continue;
    for (const char letter : conversion) kinds += letter == '*' && *kinds != 0;
    if (Complaint complaint = about_conversion(conversion, *kinds++); !complaint.deed.empty())
      return complaint;
  }
  return {};
}

}  // namespace

void check_format(const char* format, const char* kinds) {
  if (running == nullptr) return;
  const Site site = running->calls.user_site(address_of(__builtin_return_address(0)));
  if (!current_launch->first_time_at(site)) return;
  const Complaint complaint = about_format(format, kinds);
  if (complaint.deed.empty()) return;
  run_log().add(
      {"undefined-value",
       complaint.severity,
       "",
       {fmt::format("{} {}", current_launch->describe(*running), complaint.deed), complaint.cure},
       {site}});
}

}  // namespace emu
