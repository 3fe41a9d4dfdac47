# What find_package(WarpByWarp) loads, from share/cmake/WarpByWarp/ of an installed package.
include("${CMAKE_CURRENT_LIST_DIR}/../../warp-by-warp/common/cmake/Kernels.cmake")
