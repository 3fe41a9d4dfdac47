# What all of the course's own targets have in common.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(course_programs "${PROJECT_BINARY_DIR}/bin")
set(course_helpers "${PROJECT_BINARY_DIR}/libexec/warp-by-warp")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${course_helpers}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${course_helpers}")

add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${COURSE_WERROR}>:-Werror>)
include_directories("${PROJECT_SOURCE_DIR}/common")

# course_target(NAME LIBRARY|EXECUTABLE -On SOURCES glob... [LINKS target... [PRIVATE target...]])
#
# A newcomer waits for the first build, so each target is compiled as one file, which reads the
# heavy headers once, and is optimised only as far as its work needs. With g++, -Og compiles as fast
# as -O0, and its smaller objects link faster, so what every check runs or links has at least that.
function(course_target name kind optimisation)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "SOURCES;LINKS")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  if(kind STREQUAL "LIBRARY")
    add_library(${name} STATIC ${sources})
  else()
    add_executable(${name} ${sources})
  endif()
  target_compile_options(${name} PRIVATE ${optimisation})
  target_link_libraries(${name} PUBLIC ${arg_LINKS})
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()
