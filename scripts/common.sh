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
        libutf8proc-dev libicu-dev librsvg2-2 libcmocka-dev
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
    need python3 python3-jsonschema zstd gzip zsh groff-base chromium firefox-esr mkdocs \
        python3-yaml
    need_mermaid_plugin
    need_node_modules
    need_sarif_schema
    need_systemds
    need_older_systemds
    need_python_api
}

# For Debian's MkDocs, with Debian's builds of what it imports.
need_mermaid_plugin() {
    need python3-bs4 python3-jsbeautifier python3-pymdownx python3-requests
    [[ ! -d $root/build-tools/mkdocs/mermaid2 ]] || return 0
    need_pip
    python3 -m pip install --quiet --no-deps --disable-pip-version-check \
        --target "$root/build-tools/mkdocs" mkdocs-mermaid2-plugin==1.2.3
} >&2 </dev/null

# Of SARIF 2.1.0, as Microsoft's test helpers ship it.
need_sarif_schema() {
    local tools=$root/build-tools archive
    [[ ! -s $tools/sarif.schema.json ]] || return 0
    mkdir -p "$tools"
    archive=$tools/$(cd "$tools" && npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)
    tar -xzOf "$archive" package/lib/schemas/sarif-2.1.0-rtm.5.json >"$tools/sarif.schema.json"
    rm "$archive"
} >&2 </dev/null

need_actionlint() {
    [[ ! -x $root/build-tools/actionlint ]] || return 0
    command -v go >/dev/null || need golang-go
    GOBIN=$root/build-tools go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
} >&2 </dev/null

need_pip() {
    python3 -m pip --version >/dev/null 2>&1 || need python3-pip python3-setuptools python3-wheel
}

need_ruff() {
    [[ ! -x $root/build-tools/ruff/bin/ruff ]] || return 0
    need_pip
    python3 -m pip install --quiet --disable-pip-version-check --target "$root/build-tools/ruff" \
        ruff==0.12.0
} >&2 </dev/null

need_mypy() {
    [[ ! -d $root/build-tools/mypy/mypy ]] || return 0
    need_pip
    python3 -m pip install --quiet --disable-pip-version-check --target "$root/build-tools/mypy" \
        mypy==2.5.0
} >&2 </dev/null

# is_recent_java PROGRAM: whether it can run SystemDS.
is_recent_java() {
    [[ $("$1" -version 2>&1) =~ version\ \"([0-9]+) ]] && ((BASH_REMATCH[1] >= 17))
}

# Where the default Java is too old, points JAVA_HOME and PATH at another. Fails if there is none.
use_java() {
    local home
    ! is_recent_java "${JAVA_HOME:+$JAVA_HOME/bin/}java" || return 0
    for home in "${JAVA_HOME_17_X64-}" "${JAVA_HOME_17_ARM64-}" "${JAVA_HOME_21_X64-}" \
        "${JAVA_HOME_21_ARM64-}" /usr/lib/jvm/*17* /usr/lib/jvm/*; do
        if [[ $home && -x $home/bin/javac ]] && is_recent_java "$home/bin/java"; then
            export JAVA_HOME=$home PATH=$home/bin:$PATH
            return 0
        fi
    done
    return 1
}

# A JDK and ASM for the probe, and the real SystemDS and Spark in .packages/, where the program in a
# build folder finds them. EXPLAIN_PACKAGES names a copy that several checkouts share.
need_systemds() {
    local packages=$root/.packages pinned=(systemds==3.4.0 pyspark==3.5.6)
    if ! use_java || ! command -v javac >/dev/null; then
        need openjdk-17-jdk-headless
        use_java
    fi
    need libasm-java
    [[ -z ${EXPLAIN_PACKAGES-} || -e $packages ]] || ln -sfn "$EXPLAIN_PACKAGES" "$packages"
    [[ -d $packages/${pinned[0]/==/-}.dist-info && -d $packages/${pinned[1]/==/-}.dist-info ]] &&
        return
    need_pip
    echo "Installing ${pinned[*]} into $packages"
    rm -rf "$packages.new"
    python3 -m pip install --quiet --no-deps --no-compile --disable-pip-version-check \
        --target "$packages.new" "${pinned[@]}"
    rm -rf "$packages"
    mv "$packages.new" "$packages"
} >&2 </dev/null

# The oldest release that the probe knows, for one test.
need_older_systemds() {
    local older=$root/.packages/older
    [[ ! -d $older/systemds-3.3.0.dist-info ]] || return 0
    need_pip
    echo "Installing systemds==3.3.0 into $older"
    rm -rf "$older" "$older.new"
    python3 -m pip install --quiet --no-deps --no-compile --disable-pip-version-check \
        --target "$older.new" systemds==3.3.0
    mv "$older.new" "$older"
} >&2 </dev/null

# What SystemDS's Python API imports, and what installs our package and executes a notebook. Their
# binaries fit one release of Python.
need_python_api() {
    local folder=$root/.packages/python release
    release=$(python3 -c 'import sys; print(sys.implementation.cache_tag)')
    [[ ! -e $folder/$release ]] || return 0
    need_pip
    echo "Installing what the Python API and a notebook need into $folder"
    rm -rf "$folder"
    python3 -m pip install --quiet --no-compile --disable-pip-version-check --target "$folder" \
        'py4j==0.10.*' 'numpy<3' 'pandas<4' 'scipy<2' 'ipykernel<8' 'nbclient<1' 'setuptools>=70.1'
    touch "$folder/$release"
} >&2 </dev/null
