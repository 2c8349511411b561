// The Script view, of a compiled script, a measured run and a diff.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { eventually, explain, sample, test } = require("./harness.js");

const selectedLines = (page) =>
  page.locator('#script [aria-selected="true"] .side:last-child .number').allInnerTexts();
const fileShown = (page) => page.innerText("#files [aria-current]");

test("a script opens on its lines, which share the selection", async ({ open }) => {
  const page = await open([sample("ridge-regressed.compiled")]);
  const { files } = JSON.parse(explain(sample("ridge-regressed.compiled"), "--json")).sections[0]
    .script;
  const shapes = await page.locator("#script .shape").allTextContents();
  const counted = (count) => count.toLocaleString("en-US");
  assert.deepEqual(
    shapes,
    files[0].lines.map(({ rows, cols }) => (rows ? `${counted(rows)} x ${counted(cols)}` : "")),
  );
  assert.match(await page.innerText("#script-12"), /SPARK[^]*over budget[^]*spark-in-loop/);
  assert.match(await page.innerText("#detail .links li >> nth=0"), /^12\s+Z = max[^]*\d+%$/);
  await page.click("#script-12");
  await page.click('#tabs :text("Plan")');
  assert.match(await page.textContent("#graph .node.selected"), /max\(X/);
  await page.click('#tree .row:has-text("tsmm(X)")');
  await page.click('#tabs :text("Script")');
  assert.deepEqual(await selectedLines(page), ["4"]);
  await page.keyboard.press("/");
  await page.keyboard.type("norm / ");
  assert.equal(
    parseInt(await page.innerText("#matches")),
    await page.locator("#script .match").count(),
  );
  await page.keyboard.press("Enter");
  assert.deepEqual(await selectedLines(page), ["14"]);
});

test("a sourced file is a tab, and a built-in opens on demand", async ({ open, folder }) => {
  const page = await open([sample("pipeline.compiled")]);
  assert.deepEqual(await page.locator("#files button").allInnerTexts(), [
    "pipeline.dml",
    "scaling.dml",
  ]);
  await page.dblclick("#script-26 .number");
  assert.equal(await fileShown(page), "scaling.dml");
  await page.goBack();
  await eventually(() => fileShown(page), "pipeline.dml");

  const file = path.join(folder, "builtin.compiled");
  fs.writeFileSync(
    file,
    fs.readFileSync(sample("pipeline.compiled"), "utf8").replace("file sourced", "file builtin"),
  );
  const folded = await open([file]);
  assert.deepEqual(await folded.locator("#files button").allInnerTexts(), ["pipeline.dml"]);
  assert.match(await folded.innerText("#script-26"), /inside (center|standardize)/);
  await folded.selectOption("#builtins", { label: "scaling.dml" });
  await folded.click("#script-2");
  assert.equal(await fileShown(folded), "scaling.dml (built-in)");
  assert.match(await folded.innerText("#detail h2"), /X - /);
});

test("a measured run heats its lines, and its flame graph leads to them", async ({ open }) => {
  const page = await open(["profile", sample("hot.record")]);
  const { lines } = JSON.parse(explain("profile", sample("hot.record"), "--json"));
  const slowest = `${lines[0].source.line}`;
  const shares = await page.$$eval("#script .cost", (costs) =>
    costs.map((cost) => Number(cost.style.getPropertyValue("--share"))),
  );
  assert.equal(`${shares.indexOf(Math.max(...shares)) + 1}`, slowest);
  await page.click(`#script-flame button:has-text("hot.dml:${slowest} ")`);
  assert.deepEqual(await selectedLines(page), [slowest]);
  assert.match(await page.innerText("#detail"), /measured time of line/i);
});

test("a measured failure is marked on its line", async ({ open }) => {
  const page = await open([sample("fails.record")]);
  assert.match(
    await page.innerText("#script .script-row:has(.mark-failed)"),
    /max\(A \+ B\)[^]*40x8 vs 23x8/,
  );
});

test("two records compare side by side, each with its times", async ({ open }) => {
  const page = await open(["diff", sample("fails.record"), sample("hot.record")]);
  const costs = await page.locator("#script-1 .cost").allInnerTexts();
  assert.equal(new Set(costs.filter((cost) => /\d m?s$/.test(cost))).size, 2);
});

test("a diff has the two scripts side by side", async ({ open }) => {
  const page = await open(["diff", sample("ridge.compiled"), sample("ridge-regressed.compiled")]);
  const edited = await page.$$eval("#script .differs", (rows) =>
    rows.map((row) => [...row.children].map((side) => side.querySelector(".number")?.textContent)),
  );
  assert.deepEqual(edited, [
    ["10", "10"],
    ["12", "12"],
    [undefined, "13"],
  ]);
  assert.match(await page.innerText("#script-headline"), /worse/i);
  await page.click('#tabs :text("Answer")');
  await page.click('#document a:has-text("ridge-regressed.dml:12")');
  assert.deepEqual(await selectedLines(page), ["12"]);
});
