// Prints the page's size, the time to its first verdict, and the time from an edit to the proof of the README's spec.
import { statSync } from "node:fs";
import { launch, playground, Tab } from "./browser";

/** Resolves to the page's clock once a current verdict holds this text. */
function timeOfVerdict(text: string): number | false {
  return (
    Boolean(document.querySelector('.finding[aria-busy="false"] .verdict')?.textContent?.includes(text)) &&
    performance.now()
  );
}

function summary(milliseconds: number[]): string {
  const seconds = milliseconds.toSorted((a, b) => a - b).map((time) => (time / 1000).toFixed(2));
  return `median ${seconds[seconds.length >> 1]} s, from ${seconds[0]} to ${seconds.at(-1)}`;
}

const openings: number[] = [];
const edits: number[] = [];
for (let round = 0; round < 3; round++) {
  const browser = await launch(); // a new one has compiled nothing yet
  const tab = await Tab.open(browser, playground);
  const verdictTime = async (text: string): Promise<number> =>
    Number(await (await tab.page.waitForFunction(timeOfVerdict, text)).jsonValue());
  openings.push(await verdictTime("proved"));
  await tab.page.evaluate(() => addEventListener("beforeinput", () => performance.mark("edit"), true));
  for (let edit = 0; edit < 5; edit++) {
    await tab.verdict();
    await tab.write(
      `title: edit ${edit}\ntarget: sin(2*pi*x)\ndomain: [0, 1]\nnorm: sup\nepsilon: 1e-3\narchitecture: relu\n`,
    );
    const end = await verdictTime(`edit ${edit}`);
    edits.push(end - (await tab.page.evaluate(() => performance.getEntriesByName("edit").at(-1)?.startTime ?? 0)));
  }
  await browser.close();
}
console.log(`size: ${(statSync(playground).size / 1e6).toFixed(2)} MB`);
console.log(`opening to first verdict: ${summary(openings)}`);
console.log(`edit to proof: ${summary(edits)}`);
