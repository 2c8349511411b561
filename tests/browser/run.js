// Usage: node run.js [PATTERN], with the environment that tests/cli/report.sh sets.

require("./answer.js");
require("./explorer.js");
require("./graph.js");
require("./lines.js");
require("./memory.js");
require("./promises.js");
require("./reach.js");
require("./script.js");
require("./site.js");

require("./harness.js").runTests(process.argv[2]);
