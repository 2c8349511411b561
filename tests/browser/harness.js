// Runs tests against pages that explain writes, in one headless Chromium, and prints TAP.
// Every test also fails on a console message, an exception in the page or a request.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { isDeepStrictEqual } = require("node:util");
const { chromium } = require("playwright-core");

const VIEWPORT = { width: 1280, height: 800 };
const tests = [];

function test(name, body) {
  tests.push({ name, body });
}

function dump(name) {
  return path.join(__dirname, "..", "dumps", name);
}

/** What the probe printed for a script. */
function sample(name) {
  return path.join(__dirname, "samples", name);
}

function example(name) {
  return path.join(__dirname, "..", "..", "examples", name);
}

/** What explain prints. Status 1 is how diff says "different". */
function explain(...args) {
  const result = spawnSync(process.env.EXPLAIN, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (![0, 1].includes(result.status)) throw new Error(`explain ${args}: ${result.stderr}`);
  return result.stdout;
}

/** Waits until `read` gives `wanted`: the page follows its address a moment after a link. */
async function eventually(read, wanted) {
  for (let tries = 0; tries < 100 && !isDeepStrictEqual(await read(), wanted); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  assert.deepEqual(await read(), wanted);
}

/** One tab for all tests, since starting another takes longer than most of them. */
class Tab {
  problems = [];
  #files = 0;
  #address = "";

  constructor(browser, folder) {
    Object.assign(this, { browser, folder });
  }

  async #newPage(options) {
    const page = await this.browser.newPage(options);
    const note = (problem) => this.problems.push(problem);
    page.setDefaultTimeout(20000);
    page.on("console", (message) => note(`console: ${message.text()}`));
    page.on("pageerror", (error) => note(`exception: ${error.stack}`));
    page.on("dialog", (dialog) => note(`dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on("request", (request) => {
      if (request.url().split("#")[0] !== this.#address) note(`request: ${request.url()}`);
    });
    return page;
  }

  /** Writes the page for these arguments, and opens it in place of the last. */
  open = async (
    args,
    { fragment = "", viewport = VIEWPORT, colorScheme = "light", ...rest } = {},
  ) => {
    const file = path.join(this.folder, `${this.#files++}.html`);
    explain(...args, "-o", file);
    this.#address = pathToFileURL(file).href;
    if (!this.page || this.page.isClosed()) this.page = await this.#newPage();
    const page = Object.keys(rest).length ? await this.#newPage(rest) : this.page;
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await page.goto(this.#address + fragment);
    return page;
  };

  /** Gives the test's problems. */
  async run(body) {
    try {
      await body(this);
    } catch (error) {
      this.problems.push(error.stack);
    }
    return this.problems.splice(0);
  }
}

/** `pattern` picks tests by name. */
async function runTests(pattern = "") {
  const chosen = tests.filter(({ name }) => new RegExp(pattern).test(name));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "explain-browser-"));
  const tab = new Tab(browser, folder);
  try {
    for (const [at, { name, body }] of chosen.entries()) {
      const problems = await tab.run(body);
      console.log(`${problems.length ? "not ok" : "ok"} ${at + 1} - ${name}`);
      for (const problem of problems) console.log(problem.replace(/^/gm, "# "));
    }
    console.log(`1..${chosen.length}`);
  } finally {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
  }
}

module.exports = { dump, eventually, example, explain, runTests, sample, test };
