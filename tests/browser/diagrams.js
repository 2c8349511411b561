// Usage: node diagrams.js FILE.md...
// Gives every Mermaid diagram to Mermaid itself, and prints the text of each drawing on a line.

const fs = require("node:fs");
const { chromium } = require("playwright-core");

async function main() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  });
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ path: require.resolve("@mermaid-js/tiny/dist/mermaid.tiny.js") });
    for (const file of process.argv.slice(2)) {
      const markdown = fs.readFileSync(file, "utf8");
      for (const [, diagram] of markdown.matchAll(/^```mermaid\n(.*?)^```$/gms)) {
        const text = await page.evaluate(async (source) => {
          await globalThis.mermaid.parse(source);
          document.body.innerHTML = (await globalThis.mermaid.render("drawing", source)).svg;
          const labels = document.querySelectorAll(".nodeLabel");
          return [...labels].map((label) => label.textContent).join(" | ");
        }, diagram);
        console.log(`${file}: ${text}`);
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
