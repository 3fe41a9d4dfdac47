# add_chapter(FOLDER) makes a chapter's executable and its checks from the files that it finds.
# An instructor's chapter may keep the files of harness/ in FOLDER itself.

# Everything that nvcc must accept, whether or not it goes into an executable.
add_custom_target(nvcc_steps)

# Compiles a step through `course compile`, and appends the object to the list `objects`.
function(compile_step manifest source backend strictness objects)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE name)
  # The compiler gets the relative name, since it would not escape a space in the depfile's target.
  set(relative_object "steps/${name}.${backend}.o")
  set(object "${PROJECT_BINARY_DIR}/${relative_object}")
  # nvcc is slow, and its objects do not depend on how the emulator's are made.
  if(NOT backend STREQUAL "gpu")
    file(GLOB tools "${PROJECT_SOURCE_DIR}/common/emulator/compiler/*")
    file(GLOB_RECURSE headers "${PROJECT_SOURCE_DIR}/common/emulator/include/*")
  endif()
  add_custom_command(OUTPUT "${object}"
    COMMAND $<TARGET_FILE:course> compile "${manifest}" "${source}"
      ${backend} ${strictness} "${relative_object}"
    DEPENDS "${source}" "${manifest}" "${course_installation}" ${tools} ${headers}
      "${PROJECT_SOURCE_DIR}/common/course/step_builder.cpp"
    DEPFILE "${object}.d"
    COMMENT "Compiling ${name} for the ${backend}" VERBATIM)
  set(${objects} ${${objects}} "${object}" PARENT_SCOPE)
endfunction()

# A peer may need a header that only newer libraries have, or cuBLAS, which a Toolkit may lack.
# What it must be linked with is appended to the list `links`.
function(has_needed_header json result links)
  string(JSON header ERROR_VARIABLE none GET "${json}" needs_header)
  if(header STREQUAL "cublas_v2.h" AND course_has_cublas)
    set(${result} ON PARENT_SCOPE)
    set(${links} ${${links}} CUDA::cublas PARENT_SCOPE)
  elseif(header STREQUAL "cublas_v2.h")
    set(${result} OFF PARENT_SCOPE)
  elseif(none OR EXISTS "${COURSE_THRUST}/${header}")
    set(${result} ON PARENT_SCOPE)
  else()
    set(${result} OFF PARENT_SCOPE)
  endif()
endfunction()

function(steps_in folder result)
  file(GLOB manifests CONFIGURE_DEPENDS
    "${folder}/step*.json" "${folder}/fix_*.json" "${folder}/fast_*.json" "${folder}/own_*.json")
  set(${result} ${manifests} PARENT_SCOPE)
endfunction()

# What follows the dot in a step's id, as label_of in harness/step.cpp has it: 4, 4a or fix.
function(step_label manifest result)
  cmake_path(GET manifest STEM step)
  cmake_path(GET manifest PARENT_PATH folder)
  string(REGEX MATCH "[0-9]+|^(fix|fast|own)" label "${step}")
  file(GLOB whole "${folder}/step${label}_*")
  if(whole AND step MATCHES "^step([0-9]+[a-z])_")
    set(label ${CMAKE_MATCH_1})
  endif()
  set(${result} ${label} PARENT_SCOPE)
endfunction()

function(add_chapter folder)
  cmake_path(GET folder FILENAME name)
  set(strictness "$<IF:$<BOOL:${COURSE_WERROR}>,strict,lenient>")
  set(emulator_objects)
  set(gpu_objects)
  set(unlinked_objects)
  set(peer_libraries)

  steps_in("${folder}" steps)
  foreach(manifest IN LISTS steps)
    cmake_path(GET manifest STEM step)
    set(solution "${PROJECT_SOURCE_DIR}/solutions/${name}/${step}.cu")
    step_label("${manifest}" label)
    if(EXISTS "${solution}" AND label MATCHES "[a-z]")
      # The executable runs only the numbered steps.
      compile_step("${manifest}" "${solution}" gpu ${strictness} unlinked_objects)
    elseif(EXISTS "${solution}")
      compile_step("${manifest}" "${solution}" emulator lenient emulator_objects)
      compile_step("${manifest}" "${solution}" fast_emulator lenient emulator_objects)
      compile_step("${manifest}" "${solution}" gpu ${strictness} gpu_objects)
    endif()
    compile_step("${manifest}" "${folder}/${step}.cu" gpu ${strictness} unlinked_objects)
  endforeach()

  if(course_nvcc AND EXISTS "${folder}/example.cu")
    set(example "${PROJECT_BINARY_DIR}/steps/${name}.example.o")
    add_custom_command(OUTPUT "${example}"
      COMMAND ${course_nvcc} -Werror=all-warnings -c "${folder}/example.cu" -o "${example}"
      DEPENDS "${folder}/example.cu" COMMENT "Compiling ${name}/example.cu with nvcc" VERBATIM)
    list(APPEND unlinked_objects "${example}")
  endif()

  file(GLOB peers CONFIGURE_DEPENDS "${folder}/harness/library/*.json" "${folder}/library/*.json")
  foreach(manifest IN LISTS peers)
    file(READ "${manifest}" json)
    has_needed_header("${json}" available peer_libraries)
    cmake_path(REPLACE_EXTENSION manifest .cu OUTPUT_VARIABLE source)
    if(available)
      compile_step("${manifest}" "${source}" gpu ${strictness} gpu_objects)
    endif()
  endforeach()

  # The reference and the problems serve the executable and the checks alike.
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/harness/*.cpp" "${folder}/*.cpp")
  set(own_sources ${sources})
  list(FILTER own_sources INCLUDE REGEX "/(main|bench)\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "/(main|bench)\\.cpp$")
  course_target(problems_${name} LIBRARY -O2 SOURCES ${sources} LINKS harness input)
  target_include_directories(problems_${name}
    PUBLIC "${folder}" "${folder}/given" "${folder}/harness")

  course_target(checks_${name} EXECUTABLE -O1 SOURCES "${PROJECT_SOURCE_DIR}/tests/${name}/*.cpp"
    LINKS problems_${name} judge)
  # An instructor's cases were written without knowing the names that the chapter's use.
  file(GLOB private_checks CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/${name}/private*/*.cpp")
  target_sources(checks_${name} PRIVATE ${private_checks})
  set_source_files_properties(${private_checks} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(NOT own_sources MATCHES "/main\\.cpp")
    return() # an instructor's own chapter may be for `check` only
  endif()

  course_target(${name} EXECUTABLE -O1 SOURCES ${own_sources} LINKS problems_${name} chapter_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${course_programs}")
  target_sources(${name} PRIVATE ${emulator_objects})
  file(GLOB estimates CONFIGURE_DEPENDS "${folder}/harness/estimates.json")
  if(estimates)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${estimates}")
    file(READ "${estimates}" json)
    set(source "${PROJECT_BINARY_DIR}/steps/${name}.estimates.cpp")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
      "namespace course {\nconst char* recorded_estimates() { return R\"json(@json@)json\"; }\n}\n")
    target_sources(${name} PRIVATE "${source}")
  endif()
  if(course_nvcc)
    add_custom_target(nvcc_solutions_${name} DEPENDS ${gpu_objects})
    add_custom_target(nvcc_unlinked_${name} DEPENDS ${unlinked_objects})
    add_dependencies(nvcc_steps nvcc_solutions_${name} nvcc_unlinked_${name})
  endif()
  if(course_has_gpu_code)
    target_sources(${name} PRIVATE ${gpu_objects})
    target_link_libraries(${name} PRIVATE ${peer_libraries})
    add_dependencies(${name} nvcc_solutions_${name})
  endif()
endfunction()
