# The whole toolchain from conda-forge, without root. See docs/install.md.
name: warp-by-warp
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx =11  # which every nvcc from 12.0 on accepts
  - binutils
  - cmake >=3.22
  - ninja
  - cccl =3.0.1  # the version whose CUB the emulator runs
  - cli11
  - cmark-gfm
  - doctest
  - fmt >=8
  - libboost-devel
  - nlohmann_json >=3.9
  - bubblewrap
  - libarchive
