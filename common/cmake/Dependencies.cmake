# Finds what the course is built from. Sets course_nvcc (the command with its flags, or nothing),
# course_has_gpu_code and course_has_cublas.

# A conda environment's compiler must get that environment's libraries, not the system's. Elsewhere
# a static Boost.Context keeps the executables self-contained; conda-forge has only a shared one.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
if(EXISTS "${compiler_folder}/../conda-meta")
  cmake_path(GET compiler_folder PARENT_PATH environment)
  list(PREPEND CMAKE_SYSTEM_PREFIX_PATH "${environment}")
else()
  find_library(COURSE_STATIC_CONTEXT libboost_context.a)
endif()
if(COURSE_STATIC_CONTEXT)
  set(Boost_USE_STATIC_LIBS ON)
endif()
find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(CLI11 REQUIRED)
find_package(doctest REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(Threads REQUIRED)

# Debian's cmark-gfm has no package file for CMake.
find_library(COURSE_CMARK_LIBRARY cmark-gfm REQUIRED)
find_path(COURSE_CMARK_HEADERS cmark-gfm.h REQUIRED)
add_library(cmark-gfm UNKNOWN IMPORTED)
set_target_properties(cmark-gfm PROPERTIES IMPORTED_LOCATION "${COURSE_CMARK_LIBRARY}"
  INTERFACE_INCLUDE_DIRECTORIES "${COURSE_CMARK_HEADERS}")

# ./course compares this copy with the original, to notice that an update needs more packages.
configure_file("${CMAKE_CURRENT_LIST_DIR}/packages.sh" packages.sh COPYONLY)

find_package(CUDAToolkit 12 QUIET)
if(COURSE_GPU STREQUAL "AUTO")
  set(course_has_gpu_code ${CUDAToolkit_FOUND})
elseif(COURSE_GPU AND NOT CUDAToolkit_FOUND)
  message(FATAL_ERROR "GPU code needs the CUDA Toolkit 12 or later, with nvcc on the PATH. "
    "The preset `emulator` does without.")
else()
  set(course_has_gpu_code ${COURSE_GPU})
endif()

if(CUDAToolkit_FOUND)
  set(architecture "${COURSE_CUDA_ARCHITECTURE}")
  if(NOT architecture)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
      OUTPUT_VARIABLE capability ERROR_QUIET)
    if(capability MATCHES "^([0-9]+)\\.([0-9])")
      set(architecture "sm_${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
    else()
      set(architecture sm_75) # with no card here: the oldest, whose PTX every newer one can run
    endif()
  endif()
  set(course_nvcc "${CUDAToolkit_NVCC_EXECUTABLE}" -std=c++20 -O3 -arch=${architecture} -lineinfo
    --extended-lambda -Xcompiler=-fPIE)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    list(APPEND course_nvcc -ccbin "${CMAKE_CXX_COMPILER}" -Xcompiler=-fno-gnu-unique)
  endif()
  find_path(COURSE_CUBLAS_HEADERS cublas_v2.h PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH)
  if(COURSE_CUBLAS AND COURSE_CUBLAS_HEADERS AND TARGET CUDA::cublas)
    set(course_has_cublas ON)
  endif()
  if(COURSE_CCCL)
    list(APPEND course_nvcc -I "${COURSE_CCCL}")
  endif()
endif()
