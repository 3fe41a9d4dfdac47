cmake_minimum_required(VERSION 3.22)
project(WarpByWarp VERSION 0.1.0 LANGUAGES CXX)

# As part of another project, the course offers its kernels and needs none of its packages.
if(NOT PROJECT_IS_TOP_LEVEL)
  include(common/cmake/Kernels.cmake)
  return()
endif()

set(COURSE_GPU AUTO CACHE STRING
  "Whether the executables hold GPU code beside the emulator's: ON, OFF, or AUTO (if nvcc is found)")
set(COURSE_CUDA_ARCHITECTURE "" CACHE STRING "nvcc's -arch; the default is the card that is present")
set(COURSE_CCCL "" CACHE PATH "Include folder of a newer Thrust and CUB than the Toolkit's")
option(COURSE_DOWNLOAD_CCCL "Download CCCL 3.0 for the emulator, if another version is installed" OFF)
option(COURSE_CUBLAS "Time cuBLAS in the benchmarks, if the Toolkit has it" ON)
option(COURSE_WERROR "Treat warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/common/cmake")
include(Dependencies)
include(Targets)
include(Cccl)
include(Chapters)

add_subdirectory(common)
include(Installation)

file(GLOB chapter_headers CONFIGURE_DEPENDS chapters/*/steps.hpp)
foreach(header IN LISTS chapter_headers)
  cmake_path(GET header PARENT_PATH folder)
  add_chapter("${folder}")
endforeach()

# A folder that `course init` made has the chapters' checks, but not the project's tests.
if(EXISTS "${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt")
  enable_testing()
  add_subdirectory(tests)
endif()
include(Packaging)
