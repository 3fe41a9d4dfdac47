course_target(system LIBRARY -O0 SOURCES system/files.cpp system/parallel.cpp system/process.cpp
  system/terminal.cpp LINKS Threads::Threads)
course_target(options LIBRARY -O0 SOURCES system/options.cpp LINKS CLI11::CLI11)
course_target(input LIBRARY -O1 SOURCES input/*.cpp)

# The emulator.
course_target(emulator_report LIBRARY -O0 SOURCES emulator/report/*.cpp
  LINKS nlohmann_json::nlohmann_json)
course_target(emulator_compiler LIBRARY -O1 SOURCES emulator/compiler/*.cpp LINKS system)
course_target(emulator_runtime LIBRARY -O2 SOURCES emulator/runtime/*.cpp
  LINKS emulator_api Boost::context)
course_target(emulator_api LIBRARY -O0 SOURCES emulator/api/*.cpp
  LINKS emulator_runtime emulator_report system)
target_include_directories(emulator_runtime SYSTEM PUBLIC emulator/include)
target_compile_options(emulator_runtime PRIVATE -ftls-model=local-exec)
add_library(emulator_standalone STATIC emulator/standalone/standalone.cpp)
target_link_libraries(emulator_standalone PUBLIC emulator_runtime)
# `course` links the runners' and this library itself, so building one must build all that it needs.
add_dependencies(emulator_standalone emulator_runtime emulator_api emulator_report system)

# Calling steps, on either backend.
course_target(harness LIBRARY -O0 SOURCES harness/*.cpp LINKS emulator_report system)
course_target(device LIBRARY -O1 SOURCES harness/device/buffer.cpp harness/device/local_runner.cpp
  LINKS harness)
add_library(emulator_device STATIC harness/device/emulator_device.cpp)
target_link_libraries(emulator_device PRIVATE emulator_runtime PUBLIC device)
course_target(emulator_runner LIBRARY -O0
  SOURCES harness/runner/serve.cpp harness/runner/emulator_main.cpp LINKS emulator_device)
add_dependencies(emulator_runner emulator_device emulator_runtime emulator_api device harness)

if(course_nvcc)
  set(gpu_object "${CMAKE_CURRENT_BINARY_DIR}/gpu_device.o")
  add_custom_command(OUTPUT "${gpu_object}"
    COMMAND ${course_nvcc} "$<$<BOOL:${COURSE_WERROR}>:-Werror=all-warnings>"
      -I "${CMAKE_CURRENT_SOURCE_DIR}" -MMD -MF "${gpu_object}.d" -MT gpu_device.o
      -c "${CMAKE_CURRENT_SOURCE_DIR}/harness/device/gpu_device.cu" -o "${gpu_object}"
    DEPENDS harness/device/gpu_device.cu
    DEPFILE "${gpu_object}.d"
    COMMENT "Compiling the GPU backend" VERBATIM COMMAND_EXPAND_LISTS)
  add_library(gpu_device STATIC EXCLUDE_FROM_ALL "${gpu_object}")
  set_target_properties(gpu_device PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(gpu_device PUBLIC device INTERFACE $<LINK_ONLY:CUDA::cudart_static>)
  course_target(gpu_runner LIBRARY -O0
    SOURCES harness/runner/serve.cpp harness/runner/gpu_main.cpp LINKS gpu_device)
  add_dependencies(gpu_runner gpu_device device harness)
  course_target(gpu_probe EXECUTABLE -O0 SOURCES harness/runner/gpu_probe.cpp LINKS gpu_device)
  if(NOT course_has_gpu_code)
    set_target_properties(gpu_runner gpu_probe PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endif()
add_library(no_gpu STATIC harness/device/no_gpu.cpp)

# The two programs of a chapter: its executable and its checks.
course_target(chapter_main LIBRARY -O0 SOURCES harness/chapter/*.cpp
  LINKS emulator_device input options $<IF:$<BOOL:${course_has_gpu_code}>,gpu_device,no_gpu>)
course_target(doctest_runtime LIBRARY -O0 SOURCES harness/judge/doctest.cpp LINKS doctest::doctest)
course_target(judge LIBRARY -O0
  SOURCES harness/judge/budget.cpp harness/judge/checks.cpp harness/judge/judge.cpp
    harness/judge/main.cpp
  LINKS harness doctest_runtime)

# The commands.
course_target(builder LIBRARY -O0 SOURCES builder/*.cpp LINKS emulator_compiler harness)
course_target(course-compile EXECUTABLE -O0 SOURCES builder/tool/main.cpp LINKS builder)
course_target(checker LIBRARY -O0 SOURCES checker/*.cpp LINKS builder options)
course_target(course EXECUTABLE -O0 SOURCES cli/*.cpp LINKS checker)
set_target_properties(course PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${course_programs}")

# The learner's loop and `init`, which `course` builds on first use.
add_library(lesson STATIC learner/lesson/lesson.cpp)
course_target(course-learner EXECUTABLE -O0 SOURCES learner/*.cpp LINKS checker lesson)
course_target(course-workshop EXECUTABLE -O0 SOURCES workshop/*.cpp LINKS checker lesson)

# Pictures of a run. Only a traced program is linked with the recorder.
course_target(emulator_recording LIBRARY -O1 SOURCES emulator/recorder/recording.cpp)
course_target(emulator_recorder LIBRARY -O1 SOURCES emulator/recorder/recorder.cpp
  LINKS emulator_runtime emulator_recording)
add_dependencies(emulator_recorder emulator_recording)
course_target(trace LIBRARY -O0 SOURCES trace/*.cpp LINKS checker emulator_recording)
course_target(course-trace EXECUTABLE -O0 SOURCES trace/tool/main.cpp LINKS trace)
course_target(book LIBRARY -O0 SOURCES book/*.cpp LINKS trace)
course_target(course-book EXECUTABLE -O0 SOURCES book/tool/main.cpp LINKS book)

if(LibArchive_FOUND)
  add_subdirectory(grading)
endif()
