# Every library's sources and links. Installation.cmake derives from them the link lines that
# `course` uses for steps and programs.
course_target(base LIBRARY -Og SOURCES base/core_waits.cpp base/files.cpp base/parallel.cpp
  base/process.cpp base/terminal.cpp base/text.cpp LINKS fmt::fmt Threads::Threads)
course_target(options LIBRARY -O0 SOURCES base/options.cpp LINKS base PRIVATE CLI11::CLI11)
course_target(markdown LIBRARY -O0 SOURCES base/markdown.cpp LINKS base PRIVATE cmark-gfm)
course_target(input LIBRARY -O1 SOURCES input/*.cpp LINKS base)

# The emulator.
course_target(emulator_report LIBRARY -Og SOURCES emulator/report/*.cpp emulator/estimate/*.cpp
  LINKS base nlohmann_json::nlohmann_json)
file(GLOB cards CONFIGURE_DEPENDS emulator/estimate/cards/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${cards})
set(card_table)
foreach(card IN LISTS cards)
  cmake_path(GET card STEM name)
  file(READ "${card}" json)
  string(APPEND card_table "{\"${name}\", R\"json(${json})json\"},\n")
endforeach()
file(GENERATE OUTPUT cards.inc CONTENT "${card_table}")
target_include_directories(emulator_report PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
course_target(emulator_compiler LIBRARY -O2 SOURCES emulator/compiler/*.cpp LINKS base)
course_target(emulator_runtime LIBRARY -O2 SOURCES emulator/runtime/*.cpp
  LINKS emulator_api Boost::context)
target_include_directories(emulator_runtime SYSTEM PUBLIC emulator/include)
target_compile_options(emulator_runtime PRIVATE -ftls-model=local-exec)
# Unoptimised, since its functions find the user's call by their own return address.
course_target(emulator_api LIBRARY -O0 SOURCES emulator/api/*.cpp
  LINKS emulator_runtime emulator_fast emulator_report)
course_target(emulator_fast LIBRARY -O2 SOURCES emulator/fast/*.cpp
  LINKS emulator_runtime Threads::Threads)
target_compile_options(emulator_fast PRIVATE -DEMU_FAST -ftls-model=local-exec)
course_target(emulator_standalone LIBRARY -O0 SOURCES emulator/standalone/*.cpp
  LINKS emulator_runtime)
course_target(emulator_recording LIBRARY -O1 SOURCES emulator/recorder/recording.cpp)
course_target(emulator_recorder LIBRARY -O1 SOURCES emulator/recorder/recorder.cpp
  LINKS emulator_runtime emulator_recording)

# Calling steps, on either backend.
course_target(harness LIBRARY -Og SOURCES harness/*.cpp LINKS emulator_report)
course_target(device LIBRARY -O1 SOURCES harness/device/buffer.cpp harness/device/local_runner.cpp
  LINKS harness)
course_target(emulator_device LIBRARY -Og SOURCES harness/device/emulator_device.cpp
  LINKS device PRIVATE emulator_runtime)
course_target(emulator_runner LIBRARY -Og
  SOURCES harness/runner/serve.cpp harness/runner/emulator_main.cpp harness/runner/watch_limits.cpp
  LINKS emulator_device ${CMAKE_DL_LIBS})
set_source_files_properties(harness/runner/watch_limits.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
course_target(no_gpu LIBRARY -O0 SOURCES harness/device/no_gpu.cpp LINKS harness)

if(course_nvcc)
  set(gpu_object "${CMAKE_CURRENT_BINARY_DIR}/gpu_kernel.o")
  add_custom_command(OUTPUT "${gpu_object}"
    COMMAND ${course_nvcc} "$<$<BOOL:${COURSE_WERROR}>:-Werror=all-warnings>"
      -I "${CMAKE_CURRENT_SOURCE_DIR}" -MMD -MF "${gpu_object}.d" -MT gpu_kernel.o
      -c "${CMAKE_CURRENT_SOURCE_DIR}/harness/device/gpu_kernel.cu" -o "${gpu_object}"
    DEPENDS harness/device/gpu_kernel.cu
    DEPFILE "${gpu_object}.d"
    COMMENT "Compiling the GPU backend" VERBATIM COMMAND_EXPAND_LISTS)
  course_target(gpu_device LIBRARY -O0 SOURCES harness/device/gpu_device.cpp
    LINKS device PRIVATE CUDA::cudart_static)
  target_sources(gpu_device PRIVATE "${gpu_object}")
  course_target(gpu_runner LIBRARY -O0
    SOURCES harness/runner/serve.cpp harness/runner/gpu_main.cpp LINKS gpu_device)
  course_target(gpu_probe EXECUTABLE -O0 SOURCES harness/runner/gpu_probe.cpp LINKS gpu_device)
  if(NOT course_has_gpu_code)
    set_target_properties(gpu_device gpu_runner gpu_probe PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endif()

# The two programs of a chapter: its executable and its checks.
course_target(chapter_main LIBRARY -O0 SOURCES harness/chapter/*.cpp
  LINKS emulator_device input options $<IF:$<BOOL:${course_has_gpu_code}>,gpu_device,no_gpu>)
course_target(doctest_runtime LIBRARY -O0 SOURCES harness/judge/doctest.cpp LINKS doctest::doctest)
course_target(judge LIBRARY -Og
  SOURCES harness/judge/budget.cpp harness/judge/checks.cpp harness/judge/judge.cpp
    harness/judge/main.cpp harness/judge/observe.cpp
  LINKS harness input doctest_runtime)

# The commands. `course` has those that a learner needs from the first minute. The others are in
# `course-tools`, which is built on first use.
course_target(course_model LIBRARY -Og SOURCES course/*.cpp commands/command_line.cpp
  LINKS emulator_compiler harness options)
course_target(course EXECUTABLE -Og
  SOURCES commands/main.cpp commands/supervisor.cpp commands/check/*.cpp commands/compile/*.cpp
    commands/exec/*.cpp commands/learner/*.cpp commands/run/*.cpp commands/test/*.cpp
  LINKS course_model)
set_target_properties(course PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${course_programs}")

course_target(trace LIBRARY -O0 SOURCES commands/trace/*.cpp LINKS course_model emulator_recording)
course_target(book LIBRARY -O0 SOURCES commands/book/*.cpp LINKS trace markdown)
course_target(init LIBRARY -O0 SOURCES commands/init/*.cpp commands/new/*.cpp
  LINKS course_model markdown)
course_target(grade LIBRARY -Og SOURCES commands/grade/*.cpp commands/grade/*/*.cpp
  LINKS course_model input LibArchive::LibArchive)
course_target(course-tools EXECUTABLE -Og SOURCES commands/tools_main.cpp
  LINKS book grade init trace)
