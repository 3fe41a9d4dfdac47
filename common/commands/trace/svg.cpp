#include "commands/trace/svg.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace course {

// Every colour has a second sign beside it: a dash, a weight, a position or a word.
const char* const picture_style = R"(
svg text { font: 11px "DejaVu Sans Mono", Menlo, Consolas, monospace; fill: #1b1f24; }
svg .end { text-anchor: end; }
svg .middle { text-anchor: middle; }
svg .strong { font-weight: bold; }
svg .faint { fill: #5b6470; }
svg .alarm { fill: #b3261e; font-weight: bold; }
svg .paper { fill: #fff; }
svg .frame { fill: #fff; stroke: #c4cad1; }
svg .header { fill: #f1f3f5; }
svg .read { fill: #dcebfb; stroke: #2a69ac; }
svg .write { fill: #fdebd0; stroke: #a85b00; }
svg .untouched { fill: none; stroke: #aab1ba; stroke-dasharray: 2 2; }
svg .working { fill: #1b1f24; }
svg .idle { fill: #fff; stroke: #8a929c; }
svg .from { stroke: #2a69ac; }
svg .to { stroke: #a85b00; }
svg .lane:hover path { stroke: #1b1f24; stroke-width: 3; }
svg .rule { stroke: #5b6470; }
svg .barrier { stroke: #1b1f24; stroke-width: 3; }
svg .race { stroke: #b3261e; stroke-width: 3; stroke-dasharray: 6 3; }
svg .raced { fill: #fde3e1; stroke: #b3261e; stroke-width: 2.5; }
svg .step { fill: #2a69ac; }
svg .peer { fill: #e4e7eb; stroke: #5b6470; }
svg .series1 { stroke: #2a69ac; stroke-width: 2; }
svg .series2 { stroke: #a85b00; stroke-width: 2; stroke-dasharray: 8 3; }
svg .series3 { stroke: #1a7f37; stroke-width: 2; stroke-dasharray: 2 3; }
svg .series4 { stroke: #8250df; stroke-width: 2; stroke-dasharray: 8 3 2 3; }
svg .series5 { stroke: #cf222e; stroke-width: 2; stroke-dasharray: 4 4; }
)";

std::string escaped(std::string_view raw) {
  // The round trip through JSON replaces bytes that are not UTF-8.
  const std::string valid = nlohmann::json::parse(
      nlohmann::json(raw).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::string safe;
  for (const char letter : valid) {
    switch (letter) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      case '\n': safe += letter; break;
      default: safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }
  return safe;
}

void Drawing::box(int x, int y, int box_width, int box_height, std::string_view style) {
  shapes += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" class=\"{}\"/>", x, y,
                        box_width, box_height, style);
}

void Drawing::dot(int x, int y, std::string_view style) {
  shapes += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"4\" class=\"{}\"/>", x, y, style);
}

void Drawing::line(int x1, int y1, int x2, int y2, std::string_view style) {
  shapes += fmt::format("<path d=\"M{} {}L{} {}\" class=\"{}\"/>", x1, y1, x2, y2, style);
}

void Drawing::label(int x, int y, std::string_view words, std::string_view style) {
  if (words.empty()) return;
  shapes += fmt::format("<text x=\"{}\" y=\"{}{}{}\">{}</text>\n", x, y,
                        style.empty() ? "" : "\" class=\"", style, escaped(words));
}

void Drawing::place(int x, int y, const Drawing& part) {
  shapes += fmt::format("<g transform=\"translate({} {})\">{}</g>\n", x, y, part.shapes);
  width = std::max(width, x + part.width);
  height = std::max(height, y + part.height);
}

std::string Drawing::inline_svg(std::string_view description) const {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {} {}\" "
      "role=\"img\" aria-label=\"{}\">\n{}</svg>\n",
      width, height, width, height, escaped(description), shapes);
}

std::string Drawing::svg_file(std::string_view description) const {
  constexpr int margin = 10;
  Drawing sheet{width + 2 * margin, height + 2 * margin,
                fmt::format("<style>{}</style>", picture_style)};
  sheet.box(0, 0, sheet.width, sheet.height, "paper");  // the page behind it may be dark
  sheet.place(margin, margin, *this);
  return sheet.inline_svg(description);
}

}  // namespace course
