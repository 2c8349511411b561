// Usage: node diagrams.js PAGE.html...
// Opens pages of a built site without a network, and prints the text of each diagram that their
// own Mermaid draws on a line.

const fs = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

async function main() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  });
  try {
    const page = await browser.newPage({ offline: true });
    for (const file of process.argv.slice(2).filter(fs.existsSync)) {
      await page.goto(pathToFileURL(file).href);
      for (const diagram of await page.locator(".mermaid").all()) {
        await diagram.locator("svg[aria-roledescription^=flowchart] .node").first().waitFor();
        const labels = await diagram.locator(".nodeLabel").allTextContents();
        console.log(`${file}: ${labels.join(" | ")}`);
      }
    }
  } finally {
    await browser.close();
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
