#!/bin/sh
# packages.sh [PACKAGE...]: installs what the course needs and is missing, and the Debian packages
# named. It uses apt, and asks first on a terminal. Elsewhere it says what to install.
set -eu
exec >&2
compiler=${CXX:-c++}
missing=
for package; do
  dpkg -s "$package" >/dev/null 2>&1 || missing="$missing $package"
done

need_program() { command -v "$1" >/dev/null || missing="$missing $2"; }
need_header() {
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    $compiler -E -x c++ ${CONDA_PREFIX:+-I"$CONDA_PREFIX/include" -I"$CONDA_PREFIX/include/cccl"} \
      - >/dev/null 2>&1 || missing="$missing $2"
}

need_program "${compiler%% *}" g++
need_program cmake cmake
need_program ninja ninja-build
need_program objcopy binutils
need_header doctest/doctest.h doctest-dev
need_program bwrap bubblewrap
need_header archive.h libarchive-dev
need_header CLI/App.hpp libcli11-dev
need_header cmark-gfm.h libcmark-gfm-dev
need_header fmt/format.h libfmt-dev
need_header nlohmann/json.hpp nlohmann-json3-dev
# Boost's headers also come in a package of their own, so it is the library that is looked for.
echo 'int main() {}' | $compiler -x c++ - ${CONDA_PREFIX:+-L"$CONDA_PREFIX/lib"} -lboost_context \
  -o /dev/null 2>/dev/null || missing="$missing libboost-context-dev"
command -v nvcc >/dev/null || need_header thrust/version.h libthrust-dev
[ -n "$missing" ] || exit 0

echo "These packages are missing: $missing"
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
if ! command -v apt-get >/dev/null || ! command -v "${sudo:-apt-get}" >/dev/null; then
  echo "Install their equivalents, or get them all without root: conda env create -f environment.yml"
  exit 2
fi
if [ -t 0 ]; then
  printf 'Install them with apt? [Y/n] '
  read -r answer
  case $answer in
    '' | [Yy]*) ;;
    *)
      echo "Nothing was installed. Without root: conda env create -f environment.yml"
      exit 2
      ;;
  esac
fi
# Standard input may be the user's data. One unreachable source need not stop the installation.
$sudo apt-get update -qq </dev/null || :
# shellcheck disable=SC2086 # a list of words
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing \
  </dev/null || exit 2
