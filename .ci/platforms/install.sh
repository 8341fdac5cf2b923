# What the scripts beside this file share. They run from the checkout's root, with PYTHON naming its Python.
set -euo pipefail

DOWNLOADS=$PWD/.platforms
mkdir -p "$DOWNLOADS"

stop() {
  echo "$*" >&2
  exit 2
}

# Installs those of the named Debian packages that are missing.
debian_packages() {
  local missing=() name sudo=
  for name; do
    [ "$(dpkg-query -Wf '${db:Status-Status}' "$name" 2>/dev/null)" = installed ] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  command -v apt-get >/dev/null || stop "apt-get is missing, and is needed to install ${missing[*]}. Run this on Debian."
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes a folder afresh from conda-forge. Arguments: the folder, a package, and flags for micromamba.
conda_package() {
  command -v micromamba >/dev/null || stop "micromamba is missing, and is needed to install $2. Put it on the PATH."
  rm -rf "$1"
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
}

# Runs a command, and ends the script with its verdict. Arguments: what is being checked, and the command.
verdict() {
  local code=0
  "${@:2}" || code=$?
  if ((code)); then echo "FAILED: $1"; else echo "PASSED: $1"; fi
  exit $code
}
