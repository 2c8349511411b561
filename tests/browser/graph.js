// Graphs: in the explorer, and in an answer that has no plan.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { dump, eventually, sample, test } = require("./harness.js");

const PIPELINE = dump("pipeline.large.3.4.hops.txt");

const graphPath = (page) => page.locator("#graph-path button").allInnerTexts();

test("clicking a function opens its graph", async ({ open }) => {
  const page = await open([PIPELINE], { fragment: "#view=plan&graph=calls" });
  assert.equal(await page.locator("#graph .node").count(), 4);
  await page.click('#graph .node:has(.title:has-text("center"))');
  assert.deepEqual(await graphPath(page), ["Call graph", "scaling.dml::center"]);
  assert.match(await page.textContent("#graph"), /colMeans/);
  await page.click('#graph-path :text("Call graph")');
  assert.match(await page.textContent("#graph .node.selected"), /center/);
});

test("a script's graph is its data flow, whose calls open", async ({ open }) => {
  const page = await open([sample("steps.compiled")], { fragment: "#view=plan" });
  assert.deepEqual(await graphPath(page), ["Data flow"]);
  await page.click('#graph .node:has(.title:has-text("steps::descend"))');
  assert.match((await graphPath(page)).join(" > "), /^Data flow > .*descend$/);
  assert.match(await page.textContent("#graph"), /g = t\(X\) %\*% \(X %\*% w\)/);
  await page.click("#other-graph button");
  assert.deepEqual(await graphPath(page), ["Call graph"]);
});

test("a double click follows a call", async ({ open }) => {
  const page = await open([PIPELINE], { fragment: "#view=plan" });
  await page.click('#tree .row:has-text("standardize(%117)")');
  await page.dblclick("#graph .node.selected");
  assert.deepEqual(await graphPath(page), ["Call graph", "scaling.dml::standardize"]);
});

test("a call that is followed during a search shows its graph unfaded", async ({ open }) => {
  const page = await open([PIPELINE], { fragment: "#view=plan&find=standardize(" });
  await page.click('#tree .row:has-text("standardize(%117)")');
  assert.ok((await page.locator("#graph .faded").count()) > 0);
  await page.keyboard.press("Enter");
  assert.deepEqual(await graphPath(page), ["Call graph", "scaling.dml::standardize"]);
  assert.equal(await page.locator("#graph .faded").count(), 0);
});

test("a wide call graph opens on main, large enough to read", async ({ open }) => {
  const page = await open([dump("diamonds.small.3.4.runtime.txt")], { fragment: "#view=plan" });
  const main = await page.locator('#graph .node:has(.title:text-is("main"))').boundingBox();
  const pane = await page.locator("#graph").boundingBox();
  assert.ok(main.x >= pane.x && main.x + main.width <= pane.x + pane.width);
  assert.ok(main.y >= pane.y && main.y + main.height <= pane.y + pane.height);
  assert.ok(main.height > 24);
});

test("tree and graph share the selection", async ({ open }) => {
  const page = await open([PIPELINE], { fragment: "#line=32" });
  assert.match(await page.textContent("#graph .node.selected"), /SPARK/);
  assert.ok((await page.locator("#graph .edge.selected").count()) > 0);
  await page.click('#graph .node:has(.title:has-text("colMeans"))');
  assert.equal(await page.innerText('#tree [aria-selected="true"] .name'), "%76 = colMeans(X)");
});

test("a block that its function's graph folds has a graph of its own", async ({ open, folder }) => {
  const file = path.join(folder, "wide.txt");
  const lines = ["PROGRAM", "--MAIN PROGRAM"];
  for (let block = 1; block <= 3; block++) {
    lines.push(`----GENERIC (lines ${block}-${block}) [recompile=false]`);
    for (let at = 0; at < 70; at++) {
      lines.push(`------CP exp b${block}v${at}.MATRIX.FP64 b${block}v${at + 1}.MATRIX.FP64`);
    }
  }
  fs.writeFileSync(file, `${lines.join("\n")}\n\n`);
  const page = await open([file], { fragment: "#view=plan" });
  assert.deepEqual(await graphPath(page), ["main"]);
  await page.locator('#graph .opens:has-text("70 operations")').last().dispatchEvent("click");
  assert.match((await graphPath(page)).join(" > "), /^main > line \d$/);
  assert.equal(await page.locator("#graph .node").count(), 70);
  const before = await page.locator("#graph .stage").boundingBox();
  await page.click("#graph .minimap");
  assert.notEqual((await page.locator("#graph .stage").boundingBox()).y, before.y);
});

async function panAndZoom(page, frame) {
  await page.locator(frame).scrollIntoViewIfNeeded();
  const stage = () => page.locator(`${frame} .stage`).boundingBox();
  const { x, y } = await page.locator(frame).boundingBox();
  await page.click(`${frame} .fit`);
  const fitted = await stage();
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 160, y + 130, { steps: 3 });
  await page.mouse.up();
  const dragged = await stage();
  assert.deepEqual([dragged.x - fitted.x, dragged.y - fitted.y].map(Math.round), [60, 30]);
  await page.mouse.wheel(0, -120);
  await eventually(async () => (await stage()).width > 1.2 * fitted.width, true);
  await page.keyboard.press("0");
  assert.deepEqual(await stage(), fitted);
}

test("a plan's graph pans and zooms, and dragging selects nothing", async ({ open }) => {
  const page = await open([PIPELINE], { fragment: "#line=32" });
  await panAndZoom(page, "#graph");
  assert.equal(await page.innerText("#detail h2"), "Y = X - %76");
});

test("a page without a plan has its graph, and no explorer", async ({ open }) => {
  const page = await open([dump("descent.plain.3.4.lineage")]);
  assert.ok(await page.isHidden("#tabs"));
  assert.ok((await page.locator("figure .node").count()) > 3);
  await panAndZoom(page, "figure .viewport");
});

test("every label fits its node", async ({ open }) => {
  const page = await open([PIPELINE], { fragment: "#view=plan" });
  await page.click('#tree .row:has-text("main")');
  const overflow = await page.$$eval("#graph .node text", (texts) =>
    texts.map((text) => {
      const { x, width } = text.getBBox();
      return x + width - text.parentNode.querySelector(".box").getBBox().width;
    }),
  );
  assert.ok(overflow.length > 20);
  assert.ok(Math.max(...overflow) < 0);
});
