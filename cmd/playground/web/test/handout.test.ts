import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { launch, root, scratchFolder, Tab, verify } from "./browser";

interface Graded {
  students: { score: number; problems: { id: string; score: number; max_score: number }[] }[];
}

const course = join(root, "docs/course");
const folder = scratchFolder();
const index = join(folder, "handout/index.html");
verify("handout", join(course, "homework.yaml"), "-o", join(folder, "handout")); // the playground is beside the program

const browser = await launch();
const tab = await Tab.open(browser, index);
const { page } = tab;

afterEach(() => assert.deepEqual(tab.faults.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function answer(path: string): string {
  return readFileSync(join(course, "class", path), "utf8");
}

async function scores(): Promise<string[]> {
  await tab.verdict();
  return page.getByRole("navigation").getByRole("button").allTextContents();
}

test("the page holds the handout's own files, and nothing hidden", () => {
  const slot = /<script id="handout"[^>]*>(.*?)<\/script>/.exec(readFileSync(index, "utf8"))?.[1] ?? "";
  const files: { name: string; data: string }[] = JSON.parse(slot);
  assert.equal(files[0]?.name, "homework.yaml");
  for (const { name, data } of files) {
    const text = Buffer.from(data, "base64").toString();
    assert.equal(text, readFileSync(join(folder, "handout", name), "utf8"));
    assert.doesNotMatch(text, /solution:|hidden:|x - 0\.37/);
  }
});

test("it shows a statement and a starter, which earns nothing", async () => {
  assert.match(await tab.verdict(), /^0 of 10 points No answer yet/);
  assert.match(await page.locator(".statement").innerText(), /The tent rises from 0/);
  assert.match(await tab.text(), /^problem: tent\narchitecture:/);
  assert.ok((await page.locator(".plots img").count()) > 0);
});

test("the marks follow the answer", async () => {
  await tab.write(
    "architecture:\n  kind: network\n  layers:\n    - {activation: relu, weights: [1, 1, 1], bias: [1, 0, -1]}\n    - weights: [1, -2, 1]",
  );
  assert.match(await tab.verdict(), /^10 of 10 points/);
  await tab.write(answer("s3/tent.yaml"));
  assert.match(await tab.verdict(), /^0 of 10 points The answer has a mistake/);
  assert.ok((await page.locator(".cm-lintRange-error").count()) > 0);
});

test("the download gets the same marks from verify grade, and carries the work elsewhere", async () => {
  await tab.write(answer("s2/tent.yaml"));
  await tab.drop("staircase.yaml", answer("s2/staircase.yaml"));
  await page.getByText("Replaced your answer to staircase").waitFor();
  await tab.button(/^square/).click();
  await tab.write(answer("s2/Square-1.yml"));
  await page.reload();
  const shown = await scores();

  const zip = await tab.download("Download answers", folder);
  const graded: Graded = JSON.parse(verify("grade", join(folder, "handout/homework.yaml"), zip, "--format", "json"));
  assert.equal(graded.students.length, 1);
  assert.ok(graded.students[0]?.score);
  assert.deepEqual(
    shown,
    graded.students[0].problems.map((p) => `${p.id} ${p.score}/${p.max_score}`),
  );

  const elsewhere = await Tab.open(browser, index, { viewport: { width: 340, height: 700 } });
  await elsewhere.drop("answers.zip", readFileSync(zip));
  await elsewhere.page.getByText("Replaced your answer to tent, staircase, square.").waitFor();
  await elsewhere.verdict();
  assert.deepEqual(await elsewhere.page.getByRole("navigation").getByRole("button").allTextContents(), shown);
  assert.ok(await elsewhere.fits());
});

test("an answer that names another problem changes that one's marks too", async () => {
  const [tent] = await scores();
  await tab.write("problem: tent\narchitecture: {kind: network, layers: [{weights: [0]}]}");
  assert.notEqual(tent, "tent 0/10");
  assert.equal((await scores())[0], "tent 0/10");
  await page.keyboard.press("ControlOrMeta+z");
  assert.equal((await scores())[0], tent);
});

test("starting over can be undone", async () => {
  const text = await tab.text();
  await tab.button("Start over").click();
  assert.match(await tab.verdict(), /No answer yet/);
  await tab.button("Undo").last().click();
  assert.equal(await tab.text(), text);
});
