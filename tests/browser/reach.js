// The page for every reader: by keys alone, with assistive technology, and in Firefox.

const assert = require("node:assert/strict");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const axe = require("axe-core");
const puppeteer = require("puppeteer-core");
const { eventually, example, explain, sample, test } = require("./harness.js");

test("keys work where the eye is", async ({ open }) => {
  const page = await open([example("pipeline.log")]);
  await page.keyboard.press("ArrowDown");
  await eventually(() => page.$eval("#answer", (answer) => answer.scrollTop > 0), true);
  await page.press("#document a.at >> nth=1", "Enter");
  const first = await page.innerText("#detail h2");
  await page.keyboard.press("ArrowDown");
  assert.notEqual(await page.innerText("#detail h2"), first);
  await page.keyboard.press("c");
  const width = () => page.$eval("#graph .stage", (stage) => stage.clientWidth);
  const before = await width();
  await page.keyboard.press("+");
  assert.ok(Math.abs((await width()) / before - 1.4) < 0.02);
});

test("no view breaks a rule of WCAG 2.1 AA that axe can check", async ({ open }) => {
  const pages = {
    light: ["diff", sample("ridge.compiled"), sample("ridge-regressed.compiled")],
    dark: ["profile", sample("hot.record")],
  };
  for (const [colorScheme, args] of Object.entries(pages)) {
    const page = await open(args, { colorScheme });
    await page.click("#script-4");
    await page.evaluate(axe.source);
    for (const tab of await page.locator("#tabs button:visible").all()) {
      await tab.click();
      const { violations, passes } = await page.evaluate(() =>
        window.axe.run({
          runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
          resultTypes: ["violations"],
          preload: false,
        }),
      );
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html}`),
      );
      assert.deepEqual(faults, [], `${await tab.innerText()}, ${colorScheme}`);
      assert.ok(passes.length > 10);
    }
  }
});

test("Firefox shows every view, and keeps the selection", async ({ folder, problems }) => {
  const file = path.join(folder, "firefox.html");
  explain(
    example("ridge-regressed.hops.txt"),
    "--source",
    example("ridge-regressed.dml"),
    "-o",
    file,
  );
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
  });
  try {
    const page = await browser.newPage();
    page.on("pageerror", (error) => problems.push(`exception: ${error.message}`));
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(`${pathToFileURL(file).href}#line=42`);
    const shows = (selector) => page.waitForSelector(selector, { visible: true });
    const views = {
      answer: "#margin .tile",
      script: "#script [aria-selected=true]",
      plan: "#graph .node.selected",
      operations: "#operations-view [aria-selected=true]",
      memory: "#memory-chart .area",
      findings: "#findings li a",
    };
    for (const [view, part] of Object.entries(views)) {
      await page.click(`#tabs [data-view=${view}]`);
      await shows(part);
    }
    await page.evaluate(() => history.back());
    await shows(views.memory);
    assert.equal(await page.$eval("#detail h2", (title) => title.textContent), "%75 = max(X, %74)");
  } finally {
    await browser.close();
  }
});
