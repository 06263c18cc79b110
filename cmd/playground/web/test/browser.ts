// Drives build/playground.html, which `npm run build` makes, in the Chromium that is on PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";

export const playground = resolve("build/playground.html");
export const root = resolve("../../..");

/** Runs the command, and returns what it prints. */
export function verify(...args: string[]): string {
  return execFileSync(resolve("build/verify"), args, { encoding: "utf8", stdio: "pipe" });
}

export function scratchFolder(): string {
  return mkdtempSync(join(tmpdir(), "playground-"));
}

export function launch(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = paths.find(existsSync);
  assert.ok(executablePath, "these tests need chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** A tab with no network, which notes every error and every request that it makes. */
export class Tab {
  readonly faults: string[] = [];

  private constructor(readonly page: Page) {
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || this.faults.push(request.url()));
  }

  static async open(browser: Browser, file: string, options: BrowserContextOptions = {}): Promise<Tab> {
    const context = await browser.newContext({ offline: true, ...options });
    const tab = new Tab(await context.newPage());
    await tab.page.goto(pathToFileURL(file).href);
    return tab;
  }

  get editor(): Locator {
    return this.page.locator(".cm-content");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async text(): Promise<string> {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async write(text: string): Promise<void> {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Waits until the engine is done, and returns the first verdict. */
  async verdict(): Promise<string> {
    await this.page.locator(".results:has(.finding):not(:has(.activity))").waitFor();
    return (await this.page.locator(".verdict").first().innerText()).replace(/\s+/g, " ");
  }

  /** Presses a button, and returns the path of what it downloads. */
  async download(name: string, folder: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async drop(name: string, contents: string | Buffer): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes: [...Buffer.from(contents)] },
    );
    await this.editor.dispatchEvent("drop", { dataTransfer });
  }

  /** Whether the page fits the window's width. */
  fits(): Promise<boolean> {
    return this.page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth);
  }
}
