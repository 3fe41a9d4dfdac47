// The few SVG shapes that the course draws with. Their looks are in `picture_style`.
#pragma once

#include <string>
#include <string_view>

namespace course {

// Text that stays text in HTML and XML, whatever bytes it holds.
std::string escaped(std::string_view raw);

extern const char* const picture_style;

constexpr int letter_width = 7;  // of the monospace font, rounded up

struct Drawing {
  void box(int x, int y, int box_width, int box_height, std::string_view style);
  void dot(int x, int y, std::string_view style);
  void line(int x1, int y1, int x2, int y2, std::string_view style);
  void label(int x, int y, std::string_view words, std::string_view style = "");
  void place(int x, int y, const Drawing& part);  // and grows to hold it

  // For a page that has the style already, and as a file of its own.
  std::string inline_svg(std::string_view description) const;
  std::string svg_file(std::string_view description) const;

  int width = 0;
  int height = 0;
  std::string shapes = {};
};

}  // namespace course
