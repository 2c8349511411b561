// The pages of `explain doc --html`.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { explain, test } = require("./harness.js");

test("a site lists every page, finds one, and its diagrams lead on", async (tab) => {
  const [scripts, site] = ["scripts", "site"].map((name) => path.join(tab.folder, name));
  fs.mkdirSync(scripts);
  for (let at = 0; at < 50; at++) {
    fs.writeFileSync(
      path.join(scripts, `layer${at}.dml`),
      `# Layer number ${at}.\n\nsource("layer0.dml") as base\nstep${at} = function() { base::step0() }\n`,
    );
  }
  explain("doc", scripts, "-o", site, "--html");
  const page = await tab.browser.newPage();
  page.on("pageerror", (error) => tab.problems.push(error.stack));
  const listed = () => page.locator("tbody tr:visible td:first-child").allInnerTexts();
  await page.goto(pathToFileURL(path.join(site, "index.html")).href);
  assert.equal((await listed()).length, 50);
  await page.keyboard.press("/");
  await page.keyboard.type("number STEP47");
  assert.deepEqual(await listed(), ["layer47.dml"]);
  await page.keyboard.press("Enter");
  await page.click('.node:has-text("layer0.dml")');
  await page.waitForURL(/layer0\.html#function-step0$/);
  await page.fill("#search", "step31");
  await page.keyboard.press("Enter");
  await page.waitForSelector(':text("1 of 50 pages")');
  assert.deepEqual(await listed(), ["layer31.dml"]);
  await page.close();
});
