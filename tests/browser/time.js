// For bench/page: the time of Chromium's tasks to open each page, and to search it for a letter.

const fs = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const ROUNDS = 7;

async function measure(browser, file) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busySeconds = async () => {
    await page.waitForTimeout(500);
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value;
  };
  await page.goto(pathToFileURL(file).href);
  const open = await busySeconds();
  await page.fill("#search", "m");
  const search = (await busySeconds()) - open;
  await page.close();
  return { open, search };
}

function median(rounds, key) {
  return rounds.map((round) => round[key]).sort((a, b) => a - b)[Math.floor(ROUNDS / 2)];
}

async function main(files) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  let first;
  for (const file of files) {
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await measure(browser, file));
    const open = median(rounds, "open");
    first ??= open;
    console.log(
      `${file}: ${(fs.statSync(file).size / 1e6).toFixed(1)} MB, opens in ${open.toFixed(2)} s ` +
        `(${(open / first).toFixed(1)}x), searches in ${median(rounds, "search").toFixed(2)} s`,
    );
  }
  await browser.close();
}

main(process.argv.slice(2));
