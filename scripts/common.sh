# Sourced by the other scripts, which then run in the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# need_packages STEP...: installs what is missing of those steps' Debian packages.
need_packages() {
  local step package missing=() as_root=()
  while read -r step package; do
    [[ " $* " == *" $step "* ]] || continue
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done <"${package_list:-scripts/packages.txt}"
  ((${#missing[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's versions of these Debian packages: ${missing[*]}" >&2
    return 0
  fi
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# need_venv FOLDER REQUIREMENTS: a Python environment with those packages.
need_venv() {
  cmp -s "$2" "$1/requirements.txt" && return 0
  need_packages python
  python3 -m venv "$1"
  "$1/bin/pip" install -q --disable-pip-version-check -r "$2"
  cp "$2" "$1/requirements.txt"
}

# Puts pytest, ruff, mypy and what the package's tests use in build/venv.
need_python_tools() { need_venv build/venv scripts/requirements.txt; }

# CMake's options for the Python package, after need_python_tools.
with_python=(-DSEPSET_PYTHON=ON -DPython_EXECUTABLE="$PWD/build/venv/bin/python")

# Installs the R package into build/r-package/library, and has R look there. It takes the module of
# a build with -DSEPSET_R=ON, and so compiles the library no second time.
install_r_package() {
  cmake --build build --target sepset_r
  export R_LIBS=$PWD/build/r-package/library${R_LIBS:+:$R_LIBS}
  mkdir -p build/r-package/library
  SEPSET_R_MODULE=$PWD/build/r-package/sepset.so R CMD INSTALL --clean r
}

# Sets up build/checked, which has the sanitizers and compiles each folder as one unit.
configure_checked() {
  need_packages build test
  need_python_tools
  cmake -S . -B build/checked -G Ninja --log-level=WARNING -DSEPSET_TESTS=ON \
    -DSEPSET_BENCHMARKS=ON "${with_python[@]}" \
    -DSEPSET_SANITIZE=address,undefined -DCMAKE_UNITY_BUILD=ON -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG="-Og -g1 -D_GLIBCXX_ASSERTIONS"
}
