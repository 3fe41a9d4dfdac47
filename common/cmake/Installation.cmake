# Writes down where everything is, for `course` to compile and link steps without CMake.
# common/builder/installation.hpp says what the keys mean.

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

set(emulator_libraries -Wl,--start-group $<TARGET_FILE:emulator_runtime> $<TARGET_FILE:emulator_api>
  -Wl,--end-group $<TARGET_FILE:Boost::context> -Wl,-rpath,$<TARGET_FILE_DIR:Boost::context>)
set(base_libraries $<TARGET_FILE:emulator_report> $<TARGET_FILE:system> -pthread)
set(harness_libraries $<TARGET_FILE:device> $<TARGET_FILE:harness>)

json_list(standalone_libraries -Wl,--whole-archive $<TARGET_FILE:emulator_standalone>
  -Wl,--no-whole-archive ${emulator_libraries} ${base_libraries})
json_list(emulator_runner_libraries $<TARGET_FILE:emulator_runner> $<TARGET_FILE:emulator_device>
  ${harness_libraries} ${emulator_libraries} ${base_libraries})
if(course_nvcc)
  json_list(gpu_runner_libraries $<TARGET_FILE:gpu_runner> $<TARGET_FILE:gpu_device>
    ${harness_libraries} ${base_libraries} $<TARGET_FILE:CUDA::cudart_static> -ldl -lrt)
else()
  json_list(gpu_runner_libraries)
endif()
json_condition(compiler_is_clang CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
json_condition(has_gpu_code course_has_gpu_code)
json_list(nvcc ${course_nvcc})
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
  \"nvcc\": ${nvcc},
  \"has_gpu_code\": ${has_gpu_code},
  \"standalone_libraries\": ${standalone_libraries},
  \"emulator_runner_libraries\": ${emulator_runner_libraries},
  \"gpu_runner_libraries\": ${gpu_runner_libraries}
}
")
set(course_installation "${course_helpers}/installation.json")
file(GENERATE OUTPUT "${course_installation}" CONTENT "${json}")

# In a package, the course's own parts are named relative to this file. Only other projects'
# targets have a :: in their names.
string(REGEX REPLACE "\\$<TARGET_FILE:([a-z_]+)>" "./$<TARGET_FILE_NAME:\\1>" json "${json}")
string(JSON json SET "${json}" root [["../../share/warp-by-warp"]])
string(JSON json SET "${json}" programs [["../../bin"]])
string(JSON json SET "${json}" helpers [["."]])
string(JSON json SET "${json}" build_tree [[""]])
string(JSON json SET "${json}" build_command "[]")
set(course_package_installation "${PROJECT_BINARY_DIR}/package/installation.json")
file(GENERATE OUTPUT "${course_package_installation}" CONTENT "${json}\n")
