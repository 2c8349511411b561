#!/bin/bash
# Drives the HTML report in headless Chromium, and once in Firefox. A pattern picks tests by their name.
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

if [[ ${EXPLAIN_SKIP_BROWSER-} == 1 ]]; then
    echo "1..0 # SKIP EXPLAIN_SKIP_BROWSER is set"
    exit
fi

missing() {
    echo "not ok 1 - the browser tests need $1; EXPLAIN_SKIP_BROWSER=1 skips them"
    echo "1..1"
    exit
}

export EXPLAIN CHROMIUM=${CHROMIUM:-/usr/bin/chromium} FIREFOX=${FIREFOX:-/usr/bin/firefox-esr}
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}$SOURCE_DIR/node_modules
[[ -x $CHROMIUM ]] || missing "$CHROMIUM (Debian package: chromium)"
[[ -x $FIREFOX ]] || missing "$FIREFOX (Debian package: firefox-esr)"
command -v node >/dev/null || missing "node (Debian package: nodejs)"
node -e '["playwright-core", "puppeteer-core", "axe-core"].forEach((n) => require.resolve(n))' \
    2>/dev/null || missing "the packages of package.json (npm ci)"
exec node "$SOURCE_DIR/tests/browser/run.js" "$@"
