# shellcheck shell=bash
# Installs what the groups need, and builds the package. A need is one of:
#
#   NAME        a Debian package
#   conda:NAME  conda-forge's, in .cache/NAME, at NAME_VERSION of scripts/lib/toolchain.mjs
#   npm:FOLDER  that folder's locked packages, where no suite installs them or two would at once
#   pip:zig     the compiler of the released addons

from_debian() {
  local installed
  installed=$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed || true)
  if ((installed == $#)); then return; fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=600 -o Dpkg::Use-Pty=0 "$@"
}

from_conda() {
  local name version
  for name in "$@"; do
    if [[ -d .cache/$name/bin ]]; then continue; fi
    version=$(node -e "import('./scripts/lib/toolchain.mjs').then((t) => console.log(t.${name^^}_VERSION))")
    micromamba create -y -q -p "$PWD/.cache/$name" -c conda-forge "$name=$version"
  done
}

from_npm() {
  local folder
  for folder in "$@"; do
    node -e "import('./scripts/lib/install.mjs').then((lib) => lib.installIfNeeded('$folder'))"
  done
}

install_zig() {
  node -e "import('./scripts/lib/prebuilds.mjs').then((lib) => lib.releaseCompiler(lib.TARGETS[0]))"
}

install_needs() {
  local need debian=() conda=() npm=() zig=false apt_process conda_process
  for need in $(printf '%s\n' gcc libc6-dev git npm:. "$@" | sort -u); do
    case $need in
      conda:*) conda+=("${need#*:}") ;;
      npm:*) npm+=("${need#*:}") ;;
      pip:zig) zig=true ;;
      *) debian+=("$need") ;;
    esac
  done

  # One call of each package manager, side by side.
  from_debian "${debian[@]}" &
  apt_process=$!
  from_conda "${conda[@]}" &
  conda_process=$!
  from_npm "${npm[@]}"
  wait "$apt_process"
  wait "$conda_process"

  if $zig; then install_zig; fi
  npm run build
}
