# `cmake --install` and CPack. The package finds its parts by relative paths, so it can be moved.

# Everything that `all` builds in a directory, but for the tests' own programs.
function(install_targets_of directory)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(excluded ${target} EXCLUDE_FROM_ALL)
    get_target_property(folder ${target} RUNTIME_OUTPUT_DIRECTORY)
    if(excluded OR NOT type MATCHES "EXECUTABLE|STATIC_LIBRARY")
      continue()
    elseif(folder STREQUAL course_programs)
      install(TARGETS ${target} DESTINATION bin)
    else()
      install(TARGETS ${target} DESTINATION libexec/warp-by-warp)
    endif()
    # A conda environment's shared libraries are not on the system's search path.
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  endforeach()
  get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
  list(REMOVE_ITEM children "${PROJECT_SOURCE_DIR}/tests")
  foreach(child IN LISTS children)
    install_targets_of("${child}")
  endforeach()
endfunction()

install_targets_of("${PROJECT_SOURCE_DIR}")
install(FILES "${course_package_installation}" DESTINATION libexec/warp-by-warp
  RENAME installation.json)
install(DIRECTORY "${course_pinned_cccl}" DESTINATION libexec/warp-by-warp OPTIONAL)

# Steps are compiled against these sources, and `course init` hands them out.
set(course_data share/warp-by-warp)
install(DIRECTORY benchmarks chapters common docs solutions .devcontainer DESTINATION ${course_data} OPTIONAL)
file(GLOB chapter_checks LIST_DIRECTORIES true tests/[0-9][0-9]_*)
install(DIRECTORY ${chapter_checks} DESTINATION ${course_data}/tests)
# The docs link to this example of a private chapter, and `course book` shows it.
install(DIRECTORY tests/grading/extra DESTINATION ${course_data}/tests/grading OPTIONAL)
install(FILES CMakeLists.txt CMakePresets.json CONTRIBUTING.md environment.yml LICENSE README.md
  DESTINATION ${course_data} OPTIONAL)
install(PROGRAMS course DESTINATION ${course_data})

include(CMakePackageConfigHelpers)
set(version_file "${PROJECT_BINARY_DIR}/WarpByWarpConfigVersion.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES common/cmake/WarpByWarpConfig.cmake "${version_file}"
  DESTINATION share/cmake/WarpByWarp)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME warp-by-warp)
set(CPACK_PACKAGE_CONTACT "the Warp by Warp authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "A CUDA C++ course from reductions to attention")
set(CPACK_PACKAGE_DESCRIPTION "It runs on a GPU, or on an emulator that needs none.")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, binutils, libboost-context-dev, libfmt-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libthrust-dev, doctest-dev, bubblewrap")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
