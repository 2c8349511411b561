// The tree, the table, search, filters and the detail pane.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { dump, eventually, test } = require("./harness.js");

const PIPELINE = dump("pipeline.large.3.4.hops.txt");
const REGRESSED = dump("ridge-regressed.large.3.4.hops.txt");

const selection = (page) => page.innerText("#detail h2");
const operationsInTree = (page) => page.locator("#tree .kind-op .name").allInnerTexts();

test("search narrows the tree, and Enter steps through the matches", async ({ open }) => {
  const page = await open([PIPELINE]);
  await page.keyboard.press("/");
  await page.keyboard.type("solve(");
  const matches = ["%213 = solve(%214, %226)", "%229 = solve(%230, %242)"];
  assert.deepEqual(await operationsInTree(page), matches);
  assert.equal(await page.innerText("#matches"), "2 matches");
  for (const match of [...matches, matches[0]]) {
    await page.keyboard.press("Enter");
    assert.equal(await selection(page), match);
  }
  await page.fill("#search", "@32");
  await page.keyboard.press("Enter");
  assert.equal(await selection(page), "Y = X - %76");
  await page.fill("#search", "[no such");
  assert.equal(await page.innerText("#matches"), "0 matches");
});

test("filters combine", async ({ open }) => {
  const page = await open([PIPELINE], { fragment: "#view=plan" });
  await page.click('[data-filter="distributed"]');
  assert.deepEqual(await operationsInTree(page), ["Y = Y / sd", "Y = X - %76", "Y = replace(Y)"]);
  await page.click('[data-filter="loop"]');
  assert.deepEqual(await operationsInTree(page), []);
  await page.click('[data-filter="distributed"]');
  const inLoops = await operationsInTree(page);
  assert.ok(inLoops.includes("%59 = X %*% w"), "a function that a loop calls is in the loop");
  assert.ok(!inLoops.includes("Y = Y / sd"));
});

test("an unknown size is filtered for, and never shown as a number", async ({ open }) => {
  const page = await open([dump("control.large.3.4.hops.txt")], { fragment: "#view=operations" });
  await page.click('[data-filter="unknown"]');
  const sizes = await page.locator("#operations-view .row .result").allInnerTexts();
  assert.deepEqual(new Set(sizes.map((size) => size.trim())), new Set(["?"]));
});

test("the detail pane tells of an operation, and links both ways", async ({ open }) => {
  const page = await open([REGRESSED], { fragment: "#line=42" });
  const detail = await page.innerText("#detail");
  for (const part of ["200,000 x 500", "106% of the 1.4 GB budget", "(75) b(max) (70,74)"]) {
    assert.ok(detail.includes(part), part);
  }
  await page.click('#detail section:has(h3:text("Used by")) a:has-text("%77")');
  assert.equal(await selection(page), "%77 = %75 %*% p");
  assert.match(await page.innerText("#detail"), /p\s*from one of/);
  await page.click('#detail section:has(h3:text("Inputs")) a:has-text("%75")');
  assert.equal(await selection(page), "%75 = max(X, %74)");
});

test("--source adds the script's lines", async ({ open }) => {
  const script = path.join(__dirname, "../../examples/ridge-regressed.dml");
  const page = await open([REGRESSED, "--source", script], { fragment: "#line=42" });
  assert.match(await page.innerText("#detail .script"), /12\s*Z = max\(X, alpha0 \* i\)/);
});

test("the fragment keeps the selection through a reload and the back button", async ({ open }) => {
  const page = await open([PIPELINE], { fragment: "#view=plan" });
  await page.click('#tree .row:has-text("%213 = solve")');
  await page.click('#tree .row:has-text("%214 = ")');
  await page.reload();
  assert.equal(await selection(page), "%214 = %215 + %218");
  await page.goBack();
  await eventually(() => selection(page), "%213 = solve(%214, %226)");
});

test("a fragment that names nothing does no harm", async ({ open }) => {
  const fragment = "#view=x&line=%23999999&only=constructor,__proto__&heap=-1&graph=%";
  const page = await open([PIPELINE], { fragment });
  assert.ok(await page.isVisible("#document"));
  await page.click('#tabs :text("Plan")');
  assert.ok((await operationsInTree(page)).length > 10);
});

test("the keyboard walks the tree, folds it and follows a call", async ({ open }) => {
  const page = await open([PIPELINE]);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return selection(page);
  };
  assert.equal(await press("2", "ArrowDown"), "main");
  await press("ArrowLeft");
  assert.ok(!(await operationsInTree(page)).includes("standardize(%117)"));
  assert.equal(
    await press("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown"),
    "standardize(%117)",
  );
  assert.equal(await press("Enter"), "scaling.dml::standardize");
  assert.equal(await press("End"), "Y = replace(Y)");
  assert.equal(await press("Escape"), "Hop plan");
});

test("the table sorts both ways and shares the selection", async ({ open }) => {
  const page = await open([REGRESSED], { fragment: "#view=operations" });
  const first = page.locator("#operations-view .row .name").first();
  await page.click('#operations-view button:text("Needs")');
  assert.equal(await first.innerText(), "%75 = max(X, %74)");
  await first.click();
  await page.click('#operations-view button:text("Needs")');
  assert.notEqual(await first.innerText(), "%75 = max(X, %74)");
  await page.click('#tabs :text("Plan")');
  await eventually(() => page.innerText('#tree [aria-selected="true"] .name'), "%75 = max(X, %74)");
});

test("n follows the table's order, which a reload keeps", async ({ open }) => {
  const page = await open([REGRESSED], { fragment: "#view=operations&only=loop" });
  const rows = () => page.locator("#operations-view .row .name").allInnerTexts();
  await page.click('#operations-view button:text("Needs")');
  const sorted = await rows();
  for (const row of sorted.slice(0, 3)) {
    await page.keyboard.press("n");
    assert.equal(await selection(page), row);
  }
  await page.reload();
  assert.deepEqual(await rows(), sorted);
});

test("a narrow window never scrolls sideways, and swaps tree and graph", async ({ open }) => {
  const viewport = { width: 380, height: 740 };
  const page = await open([REGRESSED], { viewport, fragment: "#line=42" });
  assert.ok(await page.isHidden("#graph"));
  await page.click("#tree-pane .swap");
  assert.ok(await page.isVisible("#graph .node.selected"));
  for (const tab of await page.locator("#tabs button:visible").all()) {
    await tab.click();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  }
  await page.click('#tabs :text("Memory")');
  await page.click('#memory-table [aria-selected="true"]');
});

test("a long plan has elements only for the rows in sight", async ({ open, folder }) => {
  const file = path.join(folder, "long.txt");
  const blocks = Array.from(
    { length: 3000 },
    (_, at) =>
      `----GENERIC (lines ${at + 1}-${at + 1}) [recompile=false]\n` +
      `------CP exp v${at}.MATRIX.FP64 v${at + 1}.MATRIX.FP64\n`,
  );
  fs.writeFileSync(file, `PROGRAM\n--MAIN PROGRAM\n${blocks.join("")}\n`);
  const page = await open([file], { fragment: "#line=5002" });
  assert.equal(await page.innerText('#tree [aria-selected="true"] .name'), "v2500 = exp(v2499)");
  assert.ok((await page.locator("#tree .row").count()) < 80);
  assert.equal(await page.locator("#graph .node.selected").count(), 1);
});
