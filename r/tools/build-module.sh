#!/bin/sh
# Builds the module that the argument names. src/Makefile runs this in its own folder.
set -e
core=../tools/core
# A checkout without symbolic links has the sources only beside the package.
[ -d "$core/src" ] || core=../..
if ! command -v cmake >/dev/null; then
  echo "sepset needs CMake, and the libraries under SystemRequirements in DESCRIPTION." >&2
  exit 1
fi

build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
# Each compiler may take a gigabyte, so there are at most four unless the user says otherwise.
cores=$("$R_HOME/bin/Rscript" -e 'cat(min(4, parallel::detectCores(), na.rm = TRUE))')
unset MAKEFLAGS
cmake -S "$core" -B "$build" -G "Unix Makefiles" --log-level=WARNING -DCMAKE_UNITY_BUILD=ON \
  -DSEPSET_QUICK_BUILD=ON -DSEPSET_R=ON -DSEPSET_R_GLUE="$(pwd)" \
  -DSEPSET_RSCRIPT="$R_HOME/bin/Rscript"
cmake --build "$build" --target sepset_r --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}"
cp "$build/r-package/$1" .
