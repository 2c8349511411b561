// The heap slider and the memory chart.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { dump, eventually, explain, test } = require("./harness.js");

const PIPELINE = dump("pipeline.medium.heap1g.3.4.hops.txt");
const REGRESSED = dump("ridge-regressed.large.3.4.hops.txt");

test("the slider moves an operation in the tree, the graph and the address", async ({ open }) => {
  const page = await open([REGRESSED], { fragment: "#line=42" });
  const badge = () => page.innerText('#tree [aria-selected="true"] .badge:not([class*="mark-"])');
  assert.equal(await page.innerText("#heap-moves"), "as compiled");
  await page.press("#heap", "ArrowRight");
  assert.match(await page.innerText("#heap-value"), /^2,18\d MB$/);
  assert.equal(await page.innerText("#heap-moves"), "1 operation → CP");
  assert.equal(await badge(), "→ CP");
  assert.equal(await page.locator("#graph .node.selected.to-local").count(), 1);
  assert.doesNotMatch(await page.innerText("#detail dl >> nth=0"), /over budget/);
  await page.reload();
  assert.equal(await badge(), "→ CP");
  await page.press("#heap", "Home");
  assert.match(await page.innerText("#heap-moves"), /operations → SPARK/);
  await page.click("#heap-reset");
  assert.equal(await badge(), "SPARK");
});

test("the slider agrees with memory --heap", async ({ open }) => {
  const page = await open(["memory", PIPELINE]);
  const address = page.url();
  const counts = new Set();
  for (const heap of [256, 2048, 4096, 8192]) {
    const { operations } = JSON.parse(explain("memory", PIPELINE, "--json", "--heap", `${heap}m`));
    await page.goto(`${address}#view=operations&heap=${heap}`);
    const told = explain("memory", PIPELINE, "--heap", `${heap}m`);
    assert.equal(
      parseInt(await page.innerText("#heap-moves")) || 0,
      Number(/(\d+) operations? become/.exec(told)?.[1] ?? 0),
    );
    const shown = new Map();
    for (const key of ["Home", "PageDown", "PageDown", "End"]) {
      await page.press("#operations-view .list", key);
      const rows = await page.$$eval("#operations-view .row", (all) =>
        all.map((row) => [".line", ".exec"].map((cell) => row.querySelector(cell).textContent)),
      );
      for (const [line, exec] of rows) shown.set(line, exec.replace("→ ", ""));
    }
    const predicted = operations.filter((op) => op.predicted && shown.has(`@${op.line}`));
    assert.ok(predicted.length > 30);
    for (const op of predicted) {
      assert.equal(shown.get(`@${op.line}`), op.predicted, `line ${op.line} with ${heap} MB`);
    }
    counts.add(predicted.filter((op) => op.predicted === "SPARK").length);
  }
  assert.ok(counts.size >= 3);
});

test("a plan without a budget has no slider", async ({ open, folder }) => {
  const file = path.join(folder, "bare.txt");
  const text = fs.readFileSync(dump("ridge.large.3.4.runtime.txt"), "utf8");
  fs.writeFileSync(file, text.replace(/^# Memory Budget.*\n/m, ""));
  const page = await open([file], { fragment: "#view=memory" });
  assert.ok(await page.isVisible("#memory-chart .area"));
  assert.ok(await page.isHidden("#heap"));
});

test("the chart rests on its peak, leads to operations and follows the heap", async ({ open }) => {
  const page = await open([REGRESSED], { fragment: "#view=memory" });
  await eventually(async () => /^Peak /.test(await page.innerText("#memory-chart .reading")), true);
  await page.click("#memory-chart svg", { position: { x: 300, y: 100 } });
  assert.equal(await page.innerText("#memory-chart .name"), await page.innerText("#detail h2"));
  await page.press("#heap", "ArrowRight");
  assert.match(await page.textContent("#memory-chart .limit-label"), /1\.5 GB with this heap/);
});
