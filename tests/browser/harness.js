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

const tests = [];

function test(name, body) {
  tests.push({ name, body });
}

function dump(name) {
  return path.join(__dirname, "..", "dumps", name);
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

async function runTest(browser, folder, body) {
  const problems = [];
  const pages = [];

  /** Writes the page for these arguments and opens it. */
  async function open(args, { fragment = "", ...options } = {}) {
    const file = path.join(folder, `${pages.length}.html`);
    const address = pathToFileURL(file).href;
    explain(...args, "-o", file);
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    pages.push(page);
    page.setDefaultTimeout(15000);
    page.on("console", (message) => problems.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => problems.push(`exception: ${error.stack}`));
    page.on("dialog", (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on("request", (request) => {
      if (request.url().split("#")[0] !== address) problems.push(`request: ${request.url()}`);
    });
    await page.goto(address + fragment);
    return page;
  }

  try {
    await body({ open, folder, problems });
  } catch (error) {
    problems.push(error.stack);
  }
  for (const page of pages) await page.close();
  return problems;
}

/** `pattern` picks tests by name. */
async function runTests(pattern = "") {
  const chosen = tests.filter(({ name }) => new RegExp(pattern).test(name));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "explain-browser-"));
  try {
    for (const [at, { name, body }] of chosen.entries()) {
      const problems = await runTest(browser, folder, body);
      console.log(`${problems.length ? "not ok" : "ok"} ${at + 1} - ${name}`);
      for (const problem of problems) console.log(problem.replace(/^/gm, "# "));
    }
    console.log(`1..${chosen.length}`);
  } finally {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
  }
}

module.exports = { dump, eventually, example, explain, runTests, test };
