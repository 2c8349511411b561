// What the Script view says of a line: at another heap, inside a call, and after a run.
// The samples are of train.dml, whose loop calls a function in the sourced lib/steps.dml.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { eventually, explain, sample, test } = require("./harness.js");

const PLAN = sample("steps-slower.compiled");
const selectedLine = (page) =>
  page.innerText('#script [aria-selected="true"] .side:last-child .number');
const fileShown = (page) => page.innerText("#files [aria-current]");

test("marks, reasons and findings follow the slider", async ({ open }) => {
  const page = await open([PLAN], { fragment: "#at=1" });
  assert.match(await page.innerText("#script-2"), /SPARK[^]*over budget[^]*spark-in-loop/);
  await page.press("#heap", "ArrowRight");
  assert.match(await page.innerText("#script-2"), /SPARK[^]*over the budget[^]*spark-in-loop/);
  await page.press("#heap", "End");
  await page.click("#script-2");
  assert.match(await page.innerText("#script-2"), /→ CP/);
  assert.doesNotMatch(await page.innerText("#script-2"), /SPARK|budget|spark-in-loop/);
  assert.doesNotMatch(await page.innerText("#detail"), /over budget|spark-in-loop/);
  await page.click('#tabs :text("Findings")');
  assert.match(await page.innerText("#findings"), /mends hits of .*spark-in-loop/);
  assert.equal(await page.locator('#findings h2:has-text("spark-in-loop")').count(), 0);
});

test("a smaller heap adds the findings that begin below it", async ({ open }) => {
  const page = await open([sample("pipeline.compiled")], { fragment: "#at=20&heap=1093" });
  const address = page.url().split("#")[0];
  assert.doesNotMatch(await page.innerText("#script-20"), /SPARK|spark-in-loop/);
  await page.press("#heap", "ArrowLeft");
  assert.match(await page.innerText("#script-20"), /SPARK[^]*spark-in-loop/);
  await page.click("#script-20");
  assert.match(await page.innerText("#detail"), /X %\*% w on Spark.*local with -Xmx1280m/);
  await page.goto(`${address}#view=findings&heap=1024`);
  await eventually(() => page.locator('#findings section:has-text("spark-in-loop") li').count(), 3);
  assert.match(await page.innerText("#findings"), /adds hits of spark-in-loop/);
  assert.doesNotMatch(await page.innerText("#findings"), /mends hits/);
  await page.goto(`${address}#view=findings`);
  await eventually(async () => /spark-in-loop/.test(await page.innerText("#findings")), false);
});

test("a warned call shows its finding, and opens on its costliest line", async (tab) => {
  const file = path.join(tab.folder, "call.compiled");
  fs.writeFileSync(file, fs.readFileSync(PLAN, "utf8").replace("file sourced", "file builtin"));
  const page = await tab.open([file]);
  await page.click("#script-7");
  assert.match(await page.innerText("#detail .finding.bad >> nth=0"), /in-loop/);
  assert.doesNotMatch(await page.innerText("#detail"), /Runs on/);
  const inside = page.locator('#detail section:has(h3:text("Costliest lines inside")) li');
  assert.match(await inside.first().innerText(), /^steps\.dml:2\s+g = abs/);
  const operations = page.locator('#detail section:has(h3:text("On this line"))');
  const more = operations.locator("button");
  const [listed, rest] = [await operations.locator("a").count(), await more.innerText()];
  await more.click();
  assert.equal(await operations.locator("a").count(), listed + Number(/\d+/.exec(rest)));
  await page.dblclick("#script-7 .number");
  assert.equal(await fileShown(page), "steps.dml (built-in)");
  assert.equal(await selectedLine(page), "2");
});

test("search knows the script's words and the names of findings", async ({ open }) => {
  const page = await open([sample("ridge-regressed.compiled")]);
  await page.fill("#search", "spark-in-loop");
  assert.ok(await page.locator("#script-12.match").count());
  await page.click('#tabs :text("Operations")');
  assert.match(await page.innerText("#operations-view"), /max\(X/);
  await page.fill("#search", "t(X) %*% X");
  assert.match(await page.innerText("#operations-view"), /tsmm\(X\)/);
  assert.doesNotMatch(await page.innerText("#operations-view"), /max\(X/);
});

test("a diff opens on the sourced file that was edited", async ({ open }) => {
  const page = await open(["diff", sample("steps.compiled"), PLAN]);
  assert.equal(await fileShown(page), "steps.dml (edited)");
  assert.match(await page.innerText("#script .differs"), /abs[^]*worse/);
  await page.click('#files :text("train.dml")');
  const [before, after] = await page.$$eval("#script-7 .cost", (costs) =>
    costs.map((cost) => Number(cost.style.getPropertyValue("--share"))),
  );
  assert.ok(after > before);
  await page.click("#script-7");
  await page.keyboard.press("Escape");
  assert.equal(await fileShown(page), "train.dml");
});

test("a failure in a sourced file has its inputs and its iteration", async ({ open }) => {
  const page = await open([sample("steps-fail.record")]);
  assert.equal(await fileShown(page), "steps.dml");
  assert.match(
    await page.innerText("#script-5"),
    /failed[^]*w, 400 x 1[^]*4 x 1[^]*train\.dml:7[^]*iteration 4/,
  );
  await page.click('#files :text("train.dml")');
  assert.match(await page.innerText("#script-7"), /failed inside, at lib\/steps\.dml:5/);
});

test("a measured line stands beside its estimate", async ({ open }) => {
  const page = await open(["profile", sample("steps.record")]);
  assert.equal(await page.innerText("#script-3 .size"), "842 KB");
  assert.equal(await page.innerText("#script-3 .estimate"), "9.2 MB");
  await page.click("#script-3");
  assert.match(await page.innerText(".contrasts"), /Non-zeros\s+59,967\s+unknown/);
  assert.match(await page.innerText("#detail"), /as planned, before the run/i);
  await page.click("#script-7");
  assert.match(await page.innerText("#detail .links li >> nth=0"), /^steps\.dml:2\s/);
});

test("two records mark what got slower or faster", async ({ open }) => {
  const records = [sample("steps.record"), sample("steps-slower.record")];
  const page = await open(["diff", ...records]);
  assert.match(await page.innerText("#script-2"), /slower by 2\.92 s/);
  assert.equal(await page.locator("#script .badge").count(), 1);
  await open(["diff", ...records.reverse()]);
  assert.match(await page.innerText("#script-2"), /faster by 2\.92 s/);
});

test("a function's frame leads to its line", async ({ open }) => {
  const page = await open(["profile", sample("steps.record")]);
  await page.click('#script-flame button:text-is("descend()")');
  assert.equal(await fileShown(page), "steps.dml");
  assert.equal(await selectedLine(page), "1");
});

test("a phone shows Spark marks, and a reload keeps the theme", async ({ open }) => {
  const page = await open([PLAN], { viewport: { width: 420, height: 760 }, locale: "en-US" });
  const mark = await page.locator("#script-7 .badge.exec-spark").boundingBox();
  assert.ok(mark && mark.x + mark.width <= 420);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.click("#theme");
  const dark = await background();
  assert.notEqual(dark, light);
  await page.reload();
  await eventually(background, dark);
  await page.close();
});

test("the forecast and the assumptions are those of the text", async ({ open }) => {
  const page = await open([PLAN]);
  const words = (await page.innerText("#script-headline")).replace("Runs ", "");
  assert.match(words, /^about \d/);
  assert.ok(explain(PLAN).includes(words));
  const [{ what, option, source }] = JSON.parse(explain("summary", PLAN, "--json")).files[0]
    .sections[0].assumptions;
  assert.ok((await page.innerText(`#script-${source.line}`)).includes(`assumed: ${what}`));
  assert.ok((await page.innerText("#detail .assumptions")).includes(option));
});
