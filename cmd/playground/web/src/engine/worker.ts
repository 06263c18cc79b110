// The script of a worker. cmd/playground puts Go's wasm_exec.js before it.
import { decompress, initSync } from "brotli-dec-wasm/web";
import brotli from "brotli-decoder.wasm";
import type { Bytes, Files } from "../bytes";
import { fromAscii85 } from "./ascii85";
import type { FromWorker, Job, ToWorker } from "./protocol";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The engine defines this once it runs: see cmd/playground/wasm. */
declare function serve(
  request: string,
  files: Files,
  answers: Files,
  send: (event: string) => void,
  finish: (failure: string) => void,
): void;

// Go's stand-in for a process has no folder, and exporting a spec works out the paths of its files from one.
process.cwd = (): string => "/";

let started: Promise<WebAssembly.Memory>;

function post(message: FromWorker): void {
  postMessage(message);
}

function crash(cause: unknown): void {
  // A browser gives WebAssembly far less stack than Go gives the command.
  const isTooDeep = /call stack|recursion/i.test(String(cause));
  post({
    crash: isTooDeep
      ? "a formula is too long for a browser. Write it with sum(...), or use the verify command."
      : String(cause),
  });
}

async function unpack(packed: string): Promise<WebAssembly.Module> {
  initSync({ module: brotli });
  return WebAssembly.compile(decompress(fromAscii85(packed)) as Bytes);
}

async function start(module: WebAssembly.Module): Promise<WebAssembly.Memory> {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  go.run(instance).then(() => crash("it may have run out of memory"), crash);
  return instance.exports.mem as WebAssembly.Memory;
}

async function work(job: Job): Promise<void> {
  const memory = await started;
  serve(
    JSON.stringify(job.request),
    job.files,
    job.answers ?? new Map(),
    (event) => post({ event: JSON.parse(event) }),
    (failure) => post({ failure, memoryBytes: memory.buffer.byteLength }),
  );
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("packed" in data) {
    unpack(data.packed).then((module) => post({ module }), crash);
  } else if ("module" in data) {
    started = start(data.module);
  } else {
    work(data.job).catch(crash);
  }
});
