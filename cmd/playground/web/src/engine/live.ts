import { signal } from "@preact/signals";
import type { Progress } from "./protocol";

export type Activity =
  | { phase: "idle" | "stopped" }
  | { phase: "working"; label: string; progress?: Progress }
  | { phase: "failed"; reason: string };

/** How soon work follows a change. */
export interface Pace {
  /** A pause in which a further change may come. */
  waitMs: number;
  /** How long the work that is under way may take in all. Letting it end is quicker than starting a new worker. */
  patienceMs: number;
}

export const typing: Pace = { waitMs: 100, patienceMs: 300 };
export const dragging: Pace = { waitMs: 0, patienceMs: 1000 };
export const atOnce: Pace = { waitMs: 0, patienceMs: 300 };

/** Live does some work again after each change, one run at a time, and cancels a run that a change has outdated. */
export class Live {
  readonly activity = signal<Activity>({ phase: "working", label: "Starting the engine" });
  private running?: { controller: AbortController; since: number };
  private isDue = false;
  private waiting?: number;
  private deadline?: number;

  constructor(private readonly work: (signal: AbortSignal) => Promise<void>) {}

  changed(pace: Pace): void {
    this.clearTimers();
    this.waiting = window.setTimeout(() => this.due(), pace.waitMs);
    if (this.running) {
      const { controller, since } = this.running;
      this.deadline = window.setTimeout(() => controller.abort(), since + pace.patienceMs - performance.now());
    }
    if (this.activity.value.phase !== "working") {
      this.say("Checking");
    }
  }

  stop(): void {
    this.clearTimers();
    this.isDue = false;
    this.running?.controller.abort();
    this.activity.value = { phase: "stopped" };
  }

  say(label: string, progress?: Progress): void {
    this.activity.value = { phase: "working", label, progress };
  }

  private clearTimers(): void {
    clearTimeout(this.waiting);
    clearTimeout(this.deadline);
    this.waiting = undefined;
  }

  private async due(): Promise<void> {
    this.waiting = undefined;
    this.isDue = true;
    if (this.running) {
      return;
    }
    while (this.isDue) {
      this.isDue = false;
      const outcome = await this.runOnce();
      if (outcome && !this.isDue && this.waiting === undefined) {
        this.activity.value = outcome;
      }
    }
  }

  /** Returns nothing if the run was cancelled. */
  private async runOnce(): Promise<Activity | undefined> {
    const controller = new AbortController();
    this.running = { controller, since: performance.now() };
    try {
      await this.work(controller.signal);
      return { phase: "idle" };
    } catch (error) {
      return controller.signal.aborted ? undefined : { phase: "failed", reason: (error as Error).message };
    } finally {
      clearTimeout(this.deadline);
      this.running = undefined;
    }
  }
}
