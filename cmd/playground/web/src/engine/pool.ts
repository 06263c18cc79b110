// Runs jobs in workers. The engine cannot hear a message while it computes, so cancelling a job ends its worker.
// The engine is compiled once, and a spare worker is started during long work, so the next job need not wait.
import { content, textOf } from "../content";
import type { EngineEvent, FromWorker, Job, ToWorker } from "./protocol";

const spareAfterMs = 1000;
const mostIdleWorkers = 2;
/** WebAssembly never gives memory back, so a worker that has grown past this is not kept. */
const mostIdleBytes = 512 << 20;

const script = URL.createObjectURL(new Blob([content.worker], { type: "text/javascript" }));
const idle: Worker[] = [];
let compiled: Promise<WebAssembly.Module> | undefined;

/** Sends a message, and hands each reply to hear until that returns the outcome. */
function ask<T>(
  worker: Worker,
  message: ToWorker,
  hear: (reply: FromWorker) => T | undefined,
  signal?: AbortSignal,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const stopped = (cause: string): void => reject(new Error(`The engine stopped: ${cause}`));
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = (event) => stopped(event.message ?? "this browser would not start a worker");
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("crash" in data) {
        stopped(data.crash);
        return;
      }
      const outcome = signal?.aborted ? undefined : hear(data);
      if (outcome !== undefined) {
        resolve(outcome);
      }
    };
    worker.postMessage(message);
  });
}

async function compile(): Promise<WebAssembly.Module> {
  const worker = new Worker(script);
  try {
    return await ask(worker, { packed: textOf("engine") }, (reply) => ("module" in reply ? reply.module : undefined));
  } finally {
    worker.terminate();
  }
}

/** Starts to compile the engine, if nothing has yet. */
export function warmUp(): Promise<WebAssembly.Module> {
  compiled ??= compile();
  return compiled;
}

function startWorker(module: WebAssembly.Module): Worker {
  const worker = new Worker(script);
  worker.postMessage({ module } satisfies ToWorker);
  return worker;
}

/** Runs a job and tells listen of it. It rejects if the job fails or the signal cancels it. */
export async function run(job: Job, listen: (event: EngineEvent) => void, signal?: AbortSignal): Promise<void> {
  const module = await warmUp();
  signal?.throwIfAborted();
  // The last one used comes first, since it remembers the specs that it checked.
  const worker = idle.pop() ?? startWorker(module);
  const spare = setTimeout(() => idle.length === 0 && idle.push(startWorker(module)), spareAfterMs);
  const hear = (reply: FromWorker): { failure: string; memoryBytes: number } | undefined => {
    if ("event" in reply) {
      listen(reply.event);
    }
    return "failure" in reply ? reply : undefined;
  };
  let isKept = false;
  try {
    const end = await ask(worker, { job }, hear, signal);
    isKept = end.memoryBytes <= mostIdleBytes && idle.length < mostIdleWorkers;
    if (end.failure) {
      throw new Error(end.failure);
    }
  } finally {
    clearTimeout(spare);
    if (isKept) {
      idle.push(worker);
    } else {
      worker.terminate();
    }
  }
}
