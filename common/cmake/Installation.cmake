# Writes down where everything is, for `course` to compile and link steps without CMake.
# common/course/installation.hpp says what the keys mean.

function(json_list variable)
  list(TRANSFORM ARGN PREPEND "\"")
  list(TRANSFORM ARGN APPEND "\"")
  list(JOIN ARGN ", " joined)
  set(${variable} "[${joined}]" PARENT_SCOPE)
endfunction()

function(json_condition variable)
  set(${variable} false PARENT_SCOPE)
  if(${ARGN})
    set(${variable} true PARENT_SCOPE)
  endif()
endfunction()

# Appends to the list `result` all that a target links, directly or not.
function(gather_links target result)
  set(found ${${result}})
  get_target_property(links ${target} INTERFACE_LINK_LIBRARIES)
  if(links)
    list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
    list(FILTER links EXCLUDE REGEX "^\\$<")
    foreach(link IN LISTS links)
      if(NOT link IN_LIST found)
        list(APPEND found ${link})
        if(TARGET ${link})
          gather_links(${link} found)
        endif()
      endif()
    endforeach()
  endif()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Each step is linked twice, which takes gold less than half the time of the default linker.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=gold COURSE_HAS_GOLD)

# The linker's arguments for a library that `course` links by itself, as JSON. Building the library
# then also builds all that it needs.
function(link_line library result)
  gather_links(${library} needed)
  set(words -Wl,--whole-archive $<TARGET_FILE:${library}> -Wl,--no-whole-archive -Wl,--start-group)
  if(library STREQUAL "emulator_runner" AND COURSE_HAS_GOLD)
    list(PREPEND words -fuse-ld=gold)
  endif()
  foreach(link IN LISTS needed)
    if(NOT TARGET ${link})
      string(REGEX REPLACE "^([a-z]+)$" "-l\\1" flag "${link}")
      list(APPEND words ${flag})
      continue()
    endif()
    get_target_property(type ${link} TYPE)
    get_target_property(imported ${link} IMPORTED)
    if(NOT type STREQUAL "INTERFACE_LIBRARY")
      list(APPEND words $<TARGET_FILE:${link}>)
    endif()
    if(NOT imported)
      add_dependencies(${library} ${link})
    elseif(NOT type MATCHES "INTERFACE|STATIC")
      list(APPEND words -Wl,-rpath,$<TARGET_FILE_DIR:${link}>)
    endif()
  endforeach()
  json_list(line ${words} -Wl,--end-group)
  set(${result} "${line}" PARENT_SCOPE)
endfunction()

set(link_lines)
foreach(library emulator_standalone emulator_runner emulator_recorder gpu_runner judge)
  if(TARGET ${library})
    link_line(${library} line)
    list(APPEND link_lines "\"${library}\": ${line}")
  endif()
endforeach()
list(JOIN link_lines ",\n    " link_lines)

json_condition(compiler_is_clang CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
json_condition(has_gpu_code course_has_gpu_code)
json_condition(runs_cub COURSE_RUNS_CUB)
json_list(nvcc ${course_nvcc})
json_list(case_header_folders $<TARGET_PROPERTY:doctest::doctest,INTERFACE_INCLUDE_DIRECTORIES>
  $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
json_list(thrust_folders ${course_thrust_folders})
json_list(build_command sh "${PROJECT_SOURCE_DIR}/common/cmake/build.sh" "${PROJECT_BINARY_DIR}")

set(json "{
  \"root\": \"${PROJECT_SOURCE_DIR}\",
  \"programs\": \"${course_programs}\",
  \"helpers\": \"${course_helpers}\",
  \"build_tree\": \"${PROJECT_BINARY_DIR}\",
  \"build_command\": ${build_command},
  \"compiler\": \"${CMAKE_CXX_COMPILER}\",
  \"compiler_is_clang\": ${compiler_is_clang},
  \"thrust_folders\": ${thrust_folders},
  \"runs_cub\": ${runs_cub},
  \"case_header_folders\": ${case_header_folders},
  \"nvcc\": ${nvcc},
  \"has_gpu_code\": ${has_gpu_code},
  \"link_lines\": {
    ${link_lines}
  }
}
")
set(course_installation "${course_helpers}/installation.json")
file(GENERATE OUTPUT "${course_installation}" CONTENT "${json}")

# In a package, the course's own parts are named relative to this file. Only other projects'
# targets have a :: in their names.
string(REGEX REPLACE "\\$<TARGET_FILE:([a-z_]+)>" "./$<TARGET_FILE_NAME:\\1>" json "${json}")
string(REPLACE "${course_pinned_cccl}" "./cccl" json "${json}")
string(JSON json SET "${json}" root [["../../share/warp-by-warp"]])
string(JSON json SET "${json}" programs [["../../bin"]])
string(JSON json SET "${json}" helpers [["."]])
string(JSON json SET "${json}" build_tree [[""]])
string(JSON json SET "${json}" build_command "[]")
set(course_package_installation "${PROJECT_BINARY_DIR}/package/installation.json")
file(GENERATE OUTPUT "${course_package_installation}" CONTENT "${json}\n")
