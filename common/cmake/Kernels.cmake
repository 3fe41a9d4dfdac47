# The course's solutions as libraries of another project. docs/at_work.md is the manual.
# It needs nvcc and binutils, and nothing that the course itself is built from.

# warp_by_warp_step(TARGET STEP) makes a static library of one numbered step, such as 7.4.
function(warp_by_warp_step target id)
  if(NOT CMAKE_CUDA_COMPILER_LOADED)
    message(FATAL_ERROR "Step ${id} needs CUDA among the languages of project().")
  endif()
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.." ABSOLUTE)
  set(source)
  if(id MATCHES "^([0-9]+)\\.([0-9]+)$")
    file(GLOB source RELATIVE "${root}/solutions"
      "${root}/solutions/${CMAKE_MATCH_1}_*/step${CMAKE_MATCH_2}_*.cu"
      "${root}/solutions/0${CMAKE_MATCH_1}_*/step${CMAKE_MATCH_2}_*.cu")
  endif()
  if(NOT source)
    message(FATAL_ERROR "${root}/solutions has no numbered step \"${id}\". An example is 7.4.")
  endif()
  get_filename_component(chapter "${root}/chapters/${source}" DIRECTORY)
  get_filename_component(stem "${source}" NAME_WE)
  file(READ "${chapter}/${stem}.json" step)

  string(JSON capability ERROR_VARIABLE runs_anywhere GET "${step}" compute_capability)
  foreach(architecture IN LISTS CMAKE_CUDA_ARCHITECTURES)
    if(NOT runs_anywhere AND architecture MATCHES "^([0-9]+)([0-9])")
      if("${CMAKE_MATCH_1}.${CMAKE_MATCH_2}" VERSION_LESS capability)
        message(FATAL_ERROR "Step ${id} needs compute capability ${capability}, and "
          "CMAKE_CUDA_ARCHITECTURES has ${architecture}.")
      endif()
    endif()
  endforeach()

  add_library(${target} STATIC "${root}/solutions/${source}")
  target_include_directories(${target}
    PRIVATE "${chapter}" "${chapter}/given" PUBLIC "${root}/chapters" "${root}/common")
  # Before 3.25.2, CMake does not know nvcc's flag for C++20.
  target_compile_options(${target} PRIVATE -std=c++20 --extended-lambda -Xcompiler=-fno-gnu-unique)
  set_property(TARGET ${target} PROPERTY CUDA_STANDARD)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CUDA_SEPARABLE_COMPILATION OFF)

  # Steps reuse short names such as Entry and Max, and the linker would merge two kernels of one
  # name without a word. So only the step's host functions stay visible.
  set(visible)
  string(JSON job_count LENGTH "${step}" jobs)
  foreach(number RANGE 1 ${job_count})
    math(EXPR index "${number} - 1")
    string(JSON job MEMBER "${step}" jobs ${index})
    string(JSON function GET "${step}" jobs "${job}")
    string(REGEX REPLACE "<.*" "" function "${function}")
    string(LENGTH "${function}" length)
    list(APPEND visible "--keep-global-symbol=_Z${length}${function}*")
  endforeach()
  set(library "$<TARGET_FILE:${target}>")
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ld -r --force-group-allocation --whole-archive "${library}" -o ${target}.o
    COMMAND objcopy --wildcard ${visible} ${target}.o
    COMMAND "${CMAKE_COMMAND}" -E rm "${library}"
    COMMAND "${CMAKE_AR}" rcs "${library}" ${target}.o VERBATIM)
endfunction()
