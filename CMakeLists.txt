cmake_minimum_required(VERSION 3.22)
project(WarpByWarp VERSION 0.1.0 LANGUAGES CXX)

set(COURSE_GPU AUTO CACHE STRING
  "Whether the executables hold GPU code beside the emulator's: ON, OFF, or AUTO (if nvcc is found)")
set(COURSE_CUDA_ARCHITECTURE "" CACHE STRING "nvcc's -arch; the default is the card that is present")
set(COURSE_CCCL "" CACHE PATH "Include folder of a newer Thrust and CUB than the Toolkit's")
option(COURSE_WERROR "Treat warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/common/cmake")
include(Dependencies)
include(Targets)
include(Chapters)

add_subdirectory(common)
include(Installation)

file(GLOB chapter_mains CONFIGURE_DEPENDS chapters/*/main.cpp)
foreach(main IN LISTS chapter_mains)
  cmake_path(GET main PARENT_PATH folder)
  add_chapter("${folder}")
endforeach()

enable_testing()
add_subdirectory(tests)
