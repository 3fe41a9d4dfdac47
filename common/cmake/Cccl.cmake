# Finds the Thrust and CUB that the emulator uses. Sets course_thrust_folders and COURSE_RUNS_CUB.
#
# It runs the CUB of CCCL 3.0. Older ones need other compilers' extensions, and later ones call the
# driver API. One version also gives every machine the same verdicts.
set(pinned_name cccl-3.0.1-hd4ab2ea_0)
set(pinned_sha256 6fad74f2caeb9224d57349e50118baf4d8e8d00d6837a3767a8c00571f17b7b0)
set(course_pinned_cccl "${course_helpers}/cccl")

function(is_cccl_3_0 folder result)
  set(header "${folder}/cuda/std/__cccl/version.h")
  if(EXISTS "${header}")
    file(STRINGS "${header}" version REGEX "define CCCL_VERSION 3000[0-9][0-9][0-9]$")
  endif()
  if(version)
    set(${result} ON PARENT_SCOPE)
  else()
    set(${result} OFF PARENT_SCOPE)
  endif()
endfunction()

function(download_pinned_cccl)
  set(folder "${PROJECT_BINARY_DIR}/download")
  file(DOWNLOAD "https://conda.anaconda.org/conda-forge/linux-64/${pinned_name}.conda"
    "${folder}/package.zip" STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 20 TIMEOUT 120)
  file(SHA256 "${folder}/package.zip" sha256)
  if(sha256 STREQUAL pinned_sha256)
    file(ARCHIVE_EXTRACT INPUT "${folder}/package.zip" DESTINATION "${folder}")
    file(ARCHIVE_EXTRACT INPUT "${folder}/pkg-${pinned_name}.tar.zst" DESTINATION "${folder}")
    file(MAKE_DIRECTORY "${course_helpers}")
    file(RENAME "${folder}/include" "${course_pinned_cccl}")
  else()
    list(GET status 1 reason)
    message(WARNING "The download of ${pinned_name} did not give the expected file: ${reason}")
  endif()
  file(REMOVE_RECURSE "${folder}")
endfunction()

# CUDA 13 keeps Thrust in include/cccl, CUDA 12 in include, and Debian in /usr/include.
find_path(COURSE_THRUST thrust/version.h
  HINTS "${COURSE_CCCL}" ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
set(course_thrust_folders "${COURSE_THRUST}")
is_cccl_3_0("${COURSE_THRUST}" runs_cub)
if(NOT runs_cub AND COURSE_DOWNLOAD_CCCL AND NOT EXISTS "${course_pinned_cccl}")
  download_pinned_cccl()
endif()
if(NOT runs_cub AND EXISTS "${course_pinned_cccl}")
  set(course_thrust_folders "${course_pinned_cccl}")
  set(runs_cub ON)
elseif(NOT COURSE_THRUST)
  message(FATAL_ERROR "There is no Thrust. Install one, or add -DCOURSE_DOWNLOAD_CCCL=ON.")
endif()
list(REMOVE_ITEM course_thrust_folders ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
set(COURSE_RUNS_CUB ${runs_cub} CACHE INTERNAL "For ./course, which offers the download")
