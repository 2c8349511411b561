// Usage: node run.js [PART-OF-A-NAME], with EXPLAIN and CHROMIUM set. tests/cli/report.sh sets them.

require("./answer.js");
require("./explorer.js");
require("./graph.js");
require("./memory.js");

require("./harness.js").runTests(process.argv[2]);
