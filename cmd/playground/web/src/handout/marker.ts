// Keeps every problem's marks in step with the answers: first the open one's, then any other's that an edit has outdated.
import { signal } from "@preact/signals";
import type { Files } from "../bytes";
import { Live } from "../engine/live";
import { run } from "../engine/pool";
import type { Marks, Plot, Problem } from "../engine/protocol";
import { type Answers, fileOf } from "./answers";

/** The work as it was when a job began. */
interface Snapshot {
  texts: ReadonlyMap<Problem, string>;
  added: Files;
}

export interface Marked {
  marks: Marks;
  markedAt: Snapshot;
  plots: Plot[];
  /** The work that the plots show. They outlast a mistake, so that the page stays still while one types. */
  drawnAt?: Snapshot;
  /** The work that drawing was last tried on. */
  triedAt?: Snapshot;
}

export class Marker {
  readonly marked = signal<ReadonlyMap<Problem, Marked>>(new Map());
  readonly live = new Live((cancel) => this.markAll(cancel));
  /** Which files answer which problem, by the latest job. */
  private sources: Marks["sources"] = {};

  constructor(
    private readonly answers: Answers,
    private readonly handout: Files,
    private readonly openProblem: () => Problem,
    private readonly onMarks: () => void,
  ) {}

  /** Whether nothing that bears on a problem has changed since a snapshot. */
  isCurrent(problem: Problem, snapshot: Snapshot | undefined): boolean {
    const before = this.marked.value.get(problem)?.marks.sources[problem.id] ?? [];
    const files = new Set([fileOf(problem), ...before, ...(this.sources[problem.id] ?? [])]);
    const bearing = [...this.answers.texts.value].filter(([other]) => files.has(fileOf(other)));
    return (
      snapshot?.added === this.answers.shelf.files.value &&
      bearing.every(([other, text]) => snapshot.texts.get(other) === text)
    );
  }

  /** A problem's marks, if they are those of its answer as it is now. */
  currentMarks(problem: Problem): Marks | undefined {
    const marked = this.marked.value.get(problem);
    return this.isCurrent(problem, marked?.markedAt) ? marked?.marks : undefined;
  }

  private async markAll(cancel: AbortSignal): Promise<void> {
    await this.answers.shelf.ready;
    const open = this.openProblem();
    const texts = this.answers.texts.value;
    // An answer that stops the engine must not keep the others from being marked.
    const failures: string[] = [];
    const attempt = (problem: Problem): Promise<void> =>
      this.mark(problem, problem === open, cancel).catch((error: Error) => {
        cancel.throwIfAborted();
        failures.push(`${problem.id} could not be marked here. ${error.message}`);
      });
    if (!this.isCurrent(open, this.marked.value.get(open)?.triedAt)) {
      await attempt(open);
    }
    for (const problem of this.answers.assignment.problems) {
      if (texts !== this.answers.texts.value || open !== this.openProblem()) {
        return; // another run is due, and starts with what the student is looking at
      }
      if (problem !== open && !this.currentMarks(problem)) {
        await attempt(problem);
      }
    }
    if (failures.length > 0) {
      throw new Error(failures.join("\n"));
    }
  }

  private async mark(problem: Problem, draws: boolean, cancel: AbortSignal): Promise<void> {
    cancel.throwIfAborted();
    const snapshot = { texts: this.answers.texts.value, added: this.answers.shelf.files.value };
    const request = { job: "mark", name: [...this.handout.keys()][0] ?? "", problem: problem.id, draws } as const;
    const keep = (marked: Marked): void => {
      this.marked.value = new Map([...this.marked.value, [problem, marked]]);
    };
    this.live.say(`Marking ${problem.id}`);
    await run(
      { request, files: this.handout, answers: this.answers.files() },
      ({ marks, drawing }) => {
        const old = this.marked.value.get(problem);
        if (marks) {
          this.sources = marks.sources;
          keep({ plots: [], ...old, marks, markedAt: snapshot, triedAt: undefined });
          this.onMarks();
        } else if (drawing && old) {
          keep({ ...old, triedAt: snapshot, ...(drawing.plots && { plots: drawing.plots, drawnAt: snapshot }) });
        }
      },
      cancel,
    );
  }
}
