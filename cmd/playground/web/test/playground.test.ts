import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { launch, playground, root, scratchFolder, Tab, verify } from "./browser";

const browser = await launch();
const tab = await Tab.open(browser, playground);
const { page } = tab;
const folder = scratchFolder();

afterEach(() => assert.deepEqual(tab.faults.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

// The chord of x² over a cell of width h misses by h²/4.
const square = "target: x^2\ndomain: [0, 1]\nepsilon: 0.02\n";

test("it opens on a proof with plots, and is under 10 MB", async () => {
  assert.match(await tab.verdict(), /pass sup 9.785e-4 ≤ 0.001 proved relu-hat · 71 nodes · error in \[/);
  assert.equal(await page.locator(".plots img").count(), 2);
  assert.ok(statSync(playground).size < 10e6);
});

test("a mistake is marked in place", async () => {
  await tab.write("title: 😀\ntarget: 1 + sine(x)\ndomain: [0, 1]\nepsilon: 1\narchitecture: relu");
  assert.match(await tab.verdict(), /invalid/);
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "sine");
});

test("completion knows a kind's options, and Tab then leaves the editor", async () => {
  await tab.write(`${square}architecture:\n  kind: relu-hat\n  `);
  await page.keyboard.type("ce");
  await page.getByRole("option", { name: "cells" }).waitFor();
  await page.waitForTimeout(100); // CodeMirror ignores a key that comes as the list opens
  await page.keyboard.press("Tab");
  await page.keyboard.type("2");
  assert.match(await tab.verdict(), /fail sup 0.0625 > 0.02/);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").innerText(), "Add a file");
});

test("a slider writes the size or a param into the spec", async () => {
  for (const architecture of [" relu", " {kind: relu-hat}", "\n  - kind: relu # mine", " {kind: relu, cells: 4}"]) {
    await tab.write(`${square}architecture:${architecture}`);
    await tab.verdict();
    await page.getByRole("slider", { name: "cells" }).press("ArrowRight");
    assert.match(await tab.verdict(), /sup 0.01 ≤ 0.02 .* 5 nodes/, architecture);
  }
  await tab.write("params: {a: 1.0}\ntarget: a*x^2\ndomain: [0, 1]\narchitecture: {kind: relu, cells: 1}");
  await tab.verdict();
  await page.getByRole("slider", { name: "a", exact: true }).fill("0.5");
  assert.match(await tab.verdict(), /sup 0.125/);
  assert.match(await tab.text(), /a: 0.5}/);
});

test("every spec of a file has its verdict at the top, and a case can be chosen", async () => {
  await tab.write(
    `${square}architecture: relu\n---\n${square}sweep: {n: [1, 2]}\narchitecture: {kind: relu, cells: n}`,
  );
  await tab.verdict();
  assert.deepEqual(await page.locator(".overview .tag").allTextContents(), ["pass", "fail"]);
  await tab.button("relu-hat n=1").click();
  await page.locator("figcaption", { hasText: "n=1, 1 node" }).waitFor();
});

test("hidden units are drawn", async () => {
  await tab.write(`${square}architecture: relu`);
  await tab.verdict();
  await page.getByLabel("Hidden units").check();
  await page.getByText("what each unit adds").waitFor();
  await page.getByLabel("Hidden units").uncheck();
});

test("long work shows progress, and an edit cancels it", async () => {
  await tab.write(`${square}architecture: relu\ncheck: {samples: 1e10}`);
  await page.getByText("Checking: sampling").waitFor();
  await tab.write(`${square}architecture: {kind: relu, cells: 1}`);
  assert.match(await tab.verdict(), /fail sup 0.25/);
});

test("an engine that stops is reported, and replaced", async () => {
  await tab.write(`target: x${"+x".repeat(4900)}\ndomain: [0, 1]\narchitecture: {kind: relu, cells: 1}`);
  await page.getByRole("alert").getByText("too long for a browser").waitFor();
  await tab.write(`${square}architecture: {kind: relu, cells: 2}`);
  assert.match(await tab.verdict(), /fail sup 0.0625/);
});

test("the spec, the plots and the weights download, and a model can be dropped back", async () => {
  const spec = `${square}architecture: relu`;
  await tab.write(spec);
  await tab.verdict();
  assert.equal(readFileSync(await tab.download("Download spec", folder), "utf8"), spec);
  for (const [format, start] of Object.entries({ SVG: /<svg/, PNG: /^.PNG/, PDF: /^%PDF/ })) {
    assert.match(readFileSync(await tab.download(`Download plot as ${format}`, folder), "latin1"), start);
  }
  assert.match(
    verify(await tab.download("Download weights as YAML", folder), "--no-golden"),
    /pass .* 4 nodes +sup 0.0156/,
  );
  await tab.drop("net.onnx", readFileSync(await tab.download("Download weights as ONNX", folder)));
  await tab.write(`${square}architecture: {kind: network, file: net.onnx}`);
  await page.getByText(/network · 4 nodes/).waitFor();
  assert.match(await tab.verdict(), /pass sup 0.0156/);
});

test("text and dropped data survive a reload", async () => {
  const spec = "data: rows.csv\nepsilon: 0\narchitecture: linear";
  await tab.write(spec);
  await page.getByRole("article").getByText("there is no file rows.csv here").waitFor();
  await tab.drop("rows.csv", "x,y\n0,1\n1,3\n2,5\n");
  await page.locator(".finding.pass").waitFor();
  await page.reload();
  assert.match(await tab.verdict(), /pass/);
  assert.equal(await tab.text(), spec);
  assert.match(readFileSync(await tab.download("Download weights as YAML", folder), "utf8"), /^data: rows.csv$/m);
});

test("the gallery has every lesson, and opening one keeps the work", async () => {
  const spec = `# mine\n${square}architecture: relu`;
  await tab.write(spec);
  await tab.button("Examples").click();
  const lessons = readdirSync(join(root, "specs")).filter((name) => name.endsWith(".yaml"));
  assert.deepEqual((await page.locator(".gallery small").allTextContents()).sort(), lessons.sort());
  await tab.button(/polynomial-regression.yaml/).click();
  assert.match(await tab.verdict(), /pass/);
  await tab.button("My work").click();
  await tab.button(/^sine.yaml/).click();
  assert.equal(await tab.text(), spec);
});

test("a link holds the spec, as text, and replaces nothing", async () => {
  const title = "<img src=x> & <b>ε</b>";
  const shared = `title: ${title}\n${square}architecture: relu`;
  await tab.write(shared);
  await tab.button("Share").click();
  await page.waitForFunction(() => document.querySelector<HTMLInputElement>("dialog input")?.value);
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  await tab.write("# later work");

  await page.goto(link.slice(0, -9));
  await page.getByText("The link cannot be read").waitFor();
  await page.goto(link);
  await page.getByRole("heading", { name: title }).waitFor();
  assert.equal(await tab.text(), shared);
  await tab.button("Go back").last().click();
  assert.equal(await tab.text(), "# later work");
});

test("it says so when the browser will not save", async () => {
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // a smaller one may still fit
      }
    }
  });
  await tab.write(`# ${"long ".repeat(100)}`);
  await page.getByText("would not save your work").waitFor();
  await page.evaluate(() => localStorage.clear());
  await tab.write(`${square}architecture: relu`);
  await page.getByText("would not save your work").waitFor({ state: "detached" });
});

test("it fits a phone, and follows dark mode", async () => {
  await page.setViewportSize({ width: 340, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  await tab.verdict();
  assert.ok(await tab.fits());
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(18, 22, 29)");
});

test("its policy refuses any connection", async () => {
  const refusal = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch("data:,").then(
          () => resolve("nothing"),
          () => undefined,
        );
      }),
  );
  assert.equal(refusal, "connect-src");
  tab.faults.length = 0; // the browser logs the refusal
});
