// Properties: a count is what it lists, a fold holds what it says, and the history keeps all.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { dump, eventually, example, test } = require("./harness.js");

/** Seeded, so that a failure repeats. Gives whole numbers below its argument. */
function randomFrom(seed) {
  return (limit) => (seed = (seed * 48271) % 2147483647) % limit;
}

/** Nested loops and branches with calls, too many for one graph. */
function tangledPlan(folder) {
  const random = randomFrom(21);
  const lines = ["PROGRAM", "--FUNCTIONS"];
  let [script, value] = [0, 0];
  const statement = () =>
    [
      `CP assignvar 1.SCALAR.INT64.true n${value}.SCALAR.INT64.false`,
      "CP fcall .defaultNS helper true 1 1 A=v1 v2",
      `SPARK exp v${value}.MATRIX.FP64 v${++value}.MATRIX.FP64`,
    ][random(12)] ?? `CP exp v${value - 1}.MATRIX.FP64 v${value}.MATRIX.FP64`;
  function addBlocks(indent, depth, count) {
    for (let at = 0; at < count; at++) {
      const kind = depth ? ["WHILE", "IF", "GENERIC"][random(3)] : "GENERIC";
      lines.push(`${indent}${kind} (lines ${++script}-${script})`);
      if (kind === "GENERIC") {
        for (let op = random(6); op >= 0; op--) lines.push(`${indent}--${statement()}`);
        continue;
      }
      lines.push(`${indent}--CP < i.SCALAR.INT64.false 9.SCALAR.INT64.true _Var1.SCALAR.BOOLEAN`);
      addBlocks(`${indent}--`, depth - 1, 1 + random(5));
      if (kind !== "IF" || random(2)) continue;
      lines.push(`${indent}ELSE`);
      addBlocks(`${indent}--`, depth - 1, 1 + random(2));
    }
  }
  lines.push("----FUNCTION .defaultNS::helper [recompile=false]");
  addBlocks("------", 0, 2);
  lines.push("--MAIN PROGRAM");
  addBlocks("----", 3, 7);
  const file = path.join(folder, "tangled.txt");
  fs.writeFileSync(file, `${lines.join("\n")}\n\n`);
  return file;
}

test("every fold opens into as many operations as it says", async ({ open, folder }) => {
  const page = await open([tangledPlan(folder)], { fragment: "#line=%230" });
  const [, inMain] = /Operations\s+(\d+)/.exec(await page.innerText("#detail"));
  const { opened, faults, whole } = await page.evaluate(() => {
    const seen = { opened: 0, faults: [] };
    const nodes = () => [...document.querySelectorAll("#graph .node")];
    const click = (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const crumbs = () => document.querySelectorAll("#graph-path button");
    function operationsInSight() {
      let sum = 0;
      for (let at = 0; at < nodes().length; at++) {
        const node = nodes()[at];
        const texts = [...node.querySelectorAll("text")].map((text) => text.textContent);
        const said = texts.map((text) => /^(\d+) operations?\b/.exec(text)?.[1]).find(Boolean);
        if (!node.matches(".opens")) {
          if (node.matches(".fold") || Number(said)) seen.faults.push(`stays shut: ${texts}`);
          sum += Number(texts.some((text) => /exp\(.*|helper\(/.test(text)));
          continue;
        }
        const depth = crumbs().length;
        click(node);
        if (crumbs().length !== depth + 1) return seen.faults.push(`did not open: ${texts}`);
        const found = operationsInSight();
        if (found !== Number(said ?? 1)) seen.faults.push(`${found} in ${texts}`);
        seen.opened++;
        sum += found;
        click(crumbs()[depth - 1]);
      }
      return sum;
    }
    return { whole: operationsInSight(), ...seen };
  });
  assert.deepEqual(faults, []);
  assert.ok(opened > 10, `only ${opened} folds`);
  assert.equal(whole, Number(inMain));
});

/** Of a list that has elements only for the rows in sight. */
function rowsListed(page, list) {
  return page.$eval(`${list} .rows`, (rows) => parseInt(rows.style.height) / 26);
}

test("tiles, chips and searches count what they list, with any heap", async ({ open }) => {
  const pages = [
    [[example("pipeline-1g.hops.txt")], ["", "&heap=4096"]],
    [[dump("control.large.3.4.runtime.txt")], ["", "&heap=16384", "&heap=256"]],
    [[example("crash.log")], [""]],
  ];
  for (const [args, heaps] of pages) {
    const page = await open(args);
    const address = page.url();
    for (const heap of heaps) {
      for (const label of ["operations", "distributed", "unknown", "finding"]) {
        await page.goto(`${address}#view=answer${heap}`);
        const tile = page.locator(`#margin .tile:has-text("${label}")`).first();
        const count = parseInt(await tile.textContent());
        await tile.dispatchEvent("click");
        const listed =
          label === "finding"
            ? page.locator("#findings li").count()
            : rowsListed(page, "#operations-view");
        assert.equal(await listed, count, `${args} ${heap}: ${label}`);
        assert.ok(page.url().includes(heap));
      }
      for (const only of ["distributed", "loop", "unknown", "findings", "moved"]) {
        await page.goto(`${address}#view=memory&only=${only}${heap}`);
        const count = Number(await page.getAttribute(`[data-filter="${only}"]`, "data-count"));
        assert.equal(await rowsListed(page, "#memory-table"), count, `${args} ${heap}: ${only}`);
        assert.equal(parseInt(await page.innerText("#matches")), count);
      }
    }
    await page.goto(`${address}#view=operations&find=i`);
    assert.equal(
      parseInt(await page.innerText("#matches")),
      await rowsListed(page, "#operations-view"),
    );
  }
});

/** All that the reader sees. */
function sight(page) {
  return page.evaluate(() => {
    const shown = (selector) =>
      [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    return {
      texts: shown("[aria-current], #detail h2, #graph-path, #matches, [aria-sort]").map(
        (element) => element.textContent,
      ),
      rows: shown(".rows").map((rows) => [rows.style.height, rows.parentElement.scrollTop]),
      selected: shown(".selected .title").map((element) => element.textContent),
      graph: shown("#graph .stage").map((stage) => stage.style.cssText),
    };
  });
}

test("after any steps, Back and a reload bring back what was in sight", async ({
  open,
  folder,
}) => {
  const page = await open([tangledPlan(folder)], { fragment: "#view=plan" });
  const random = randomFrom(15);
  const clickAny = async (selector) => {
    const choices = page.locator(`${selector}:visible`);
    const count = await choices.count();
    if (count) await choices.nth(random(count)).dispatchEvent("click");
  };
  const steps = [
    () => clickAny(".row"),
    () => clickAny("#graph .node"),
    () => clickAny("#graph .opens"),
    () => clickAny("#detail a"),
    () => clickAny("#graph-path button"),
    () => clickAny(".titles button"),
    () => clickAny("#filters button:enabled"),
    () => page.keyboard.press(["2", "2", "3", "c"][random(4)]),
  ];
  const smallSteps = [
    () => clickAny(".zoom button"),
    () => clickAny(".twisty"),
    () => page.$$eval(".list", (lists) => lists.forEach((list) => (list.scrollTop += 300))),
  ];
  const seen = [];
  while (seen.length < 12) {
    await smallSteps[random(smallSteps.length)]();
    const [before, address] = [await sight(page), page.url()];
    await steps[random(steps.length)]();
    if ((await page.evaluate(() => location.href)) !== address) seen.push(before);
  }
  for (const [at, before] of seen.reverse().entries()) {
    await page.goBack();
    await eventually(() => sight(page), before);
    if (at % 4) continue;
    await page.reload();
    await eventually(() => sight(page), before);
  }
});
