// The opening answer, and what holds for every page.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { dump, eventually, example, explain, test } = require("./harness.js");

const RIDGE = dump("ridge.large.3.4.hops.txt");
const REGRESSED = dump("ridge-regressed.large.3.4.hops.txt");

test("it opens on the answer, whose findings lead into the plan", async ({ open }) => {
  const page = await open([REGRESSED]);
  const answer = await page.innerText("#answer");
  for (const part of ["52 local and 1 distributed", "peak memory", "near-budget-miss"]) {
    assert.ok(answer.includes(part), part);
  }
  assert.ok(await page.isHidden("#tree"));
  await page.click('#document a:text-is("@42")');
  assert.equal(await page.innerText("#detail h2"), "%75 = max(X, %74)");
  assert.match(await page.innerText("#detail"), /near-budget-miss/);
  await page.goBack();
  await eventually(() => page.isVisible("#document"), true);
});

test("a figure in the margin opens what it counts", async ({ open }) => {
  const page = await open([REGRESSED]);
  await page.click('#margin .tile:has-text("distributed")');
  await eventually(
    () => page.locator("#operations-view .row .name").allInnerTexts(),
    ["%75 = max(X, %74)"],
  );
});

test("a diff links to the new plan, and the detail pane repeats the change", async ({ open }) => {
  const page = await open(["diff", RIDGE, REGRESSED]);
  await page.click('#document tr[data-line="42"] a');
  assert.equal(await page.innerText("#detail h2"), "%75 = max(X, %74)");
  assert.ok((await page.locator("#detail .mention").count()) > 0);
  assert.equal(await page.innerText('#tree [aria-selected="true"] .mark-worse'), "▲ worse");
});

test("a profile links its time to the plan", async ({ open }) => {
  const page = await open(["profile", dump("pipeline.small.3.4.runtime.log")]);
  assert.match(await page.innerText("#document"), /tsmm/);
  await page.click('#document a:text-is("@108")');
  assert.match(await page.innerText("#detail .raw"), /^CP tsmm X/);
});

test("the page of a crash marks the failed operation and its inputs", async ({ open }) => {
  const page = await open([example("crash.log")]);
  assert.match(await page.innerText("#document"), /Time until the failure/);
  await page.locator('#document a:text-is("@85")').first().click();
  assert.equal(await page.innerText("#detail h2"), "%8 = mapmm(%7, y)");
  assert.match(await page.textContent("#graph .node.selected.failed"), /failed/);
  assert.equal(await page.locator("#tree .mark-focus").count(), 3);
  assert.doesNotMatch(await page.textContent("#graph-pane"), /look here first/i);
});

test("a recompiled block leads to its place in the plan", async ({ open }) => {
  const page = await open([example("recompiled.log")]);
  await page.click('#document a:text-is("part, line 4")');
  assert.equal(await page.innerText("#detail h2"), "line 4");
});

test("a trace's timeline tells the time, and its flame graph zooms", async ({ open }) => {
  const page = await open(["profile", example("trace")]);
  await page.hover(".chart svg");
  assert.match(await page.innerText(".chart .reading"), /busy at [\d.]+ s/);
  const leaf = page.locator(".frames .leaf-frame:visible").first();
  const [before, whole] = [await leaf.boundingBox(), await page.locator(".frames").boundingBox()];
  assert.ok(before.width < whole.width - 10);
  await leaf.click();
  assert.equal(Math.round((await leaf.boundingBox()).width), Math.round(whole.width));
});

test("text from a dump stays text", async ({ open }) => {
  const page = await open([dump("strings.small.3.4.runtime.txt")]);
  await page.fill("#search", "alert(1)");
  await page.press("#search", "Enter");
  for (const place of ["#tree .kind-op", "#detail h2", "#detail .raw", "#graph .selected.node"]) {
    assert.match(await page.textContent(place), /<script>alert\(1\)<\/script>/, place);
  }
  assert.equal(await page.locator("script:not([type='application/json'])").count(), 1);
});

test("the policy stops any other script and any request", async ({ open, problems }) => {
  const page = await open([REGRESSED]);
  assert.deepEqual(problems, []);
  const blocked = await page.evaluate(async () => {
    const directives = [];
    addEventListener("securitypolicyviolation", (event) => {
      directives.push(event.effectiveDirective);
    });
    document.body.append(Object.assign(document.createElement("script"), { text: "ran = true" }));
    await fetch("data:,").catch(() => {});
    while (directives.length < 2) await new Promise((resolve) => setTimeout(resolve, 20));
    return { directives: directives.sort(), ran: "ran" in window };
  });
  assert.deepEqual(blocked, { directives: ["connect-src", "script-src-elem"], ran: false });
  await page.close();
  assert.ok(problems.splice(0).every((problem) => /Content Security Policy/.test(problem)));
});

test("the answer can be read without JavaScript", async ({ open }) => {
  const page = await open([REGRESSED], { javaScriptEnabled: false });
  assert.match(await page.innerText("#document"), /52 local and 1 distributed/);
  assert.ok(await page.isHidden("#tabs"));
});

test("the theme follows the system until it is switched", async ({ open }) => {
  const page = await open([REGRESSED], { colorScheme: "dark" });
  const isDark = () =>
    page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)) < 64);
  assert.equal(await isDark(), true);
  await page.click("#theme");
  assert.equal(await isDark(), false);
  await page.keyboard.press("t");
  assert.equal(await isDark(), true);
  await page.evaluate(() => localStorage.clear());
});

test("the same input gives the same page, wherever it is written", async ({ folder }) => {
  const file = path.join(folder, "again.html");
  explain(REGRESSED, "-o", file);
  assert.ok(explain(REGRESSED, "--html") === fs.readFileSync(file, "utf8"));
});
