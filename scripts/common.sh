# shellcheck shell=bash
# Set-up shared by the scripts. All chatter goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# need PACKAGE...: installs the Debian packages that are missing.
need() {
    command -v dpkg-query >/dev/null || return 0 # elsewhere, configure names what is missing
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing missing packages: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2 </dev/null

need_build_tools() {
    need gcc make libc6-dev autoconf automake pkgconf flex bison graphviz libgraphviz-dev \
        fonts-dejavu-core zlib1g-dev libzstd-dev libjansson-dev libxxhash-dev libexpat1-dev \
        libutf8proc-dev libicu-dev libcmocka-dev
}

# build DIRECTORY [CONFIGURE-ARGUMENT...]: configures once, then brings the program up to date.
build() {
    local directory=$root/$1
    shift
    [[ -x $root/configure ]] || (cd "$root" && autoreconf --install)
    if [[ ! -f $directory/Makefile ]]; then
        echo "Configuring $directory"
        mkdir -p "$directory"
        (cd "$directory" && "$root/configure" --quiet "$@")
    fi
    make -C "$directory" -s --no-print-directory -j"$(nproc)"
} >&2 </dev/null

# For the browser tests and the JavaScript linters.
need_node_modules() {
    command -v npm >/dev/null || need nodejs npm
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
        (cd "$root" && npm ci --no-audit --no-fund --loglevel=error)
} >&2 </dev/null

need_test_tools() {
    need python3 python3-jsonschema zstd gzip zsh groff-base chromium firefox-esr
    need_node_modules
}
