// The handout's state: which problem is open. answers.ts holds the student's work, and marker.ts its marks.
import { type Signal, signal } from "@preact/signals";
import { zipSync } from "fflate";
import type { Files } from "../bytes";
import { Editor } from "../editor/editor";
import { atOnce, type Pace } from "../engine/live";
import { run } from "../engine/pool";
import type { Assignment, Problem } from "../engine/protocol";
import { readIncoming, stemOf } from "../store/incoming";
import { loadPlace, savePlace } from "../store/texts";
import { download } from "../ui/download";
import { notify } from "../ui/notices";
import { Answers, fileOf } from "./answers";
import { Marker } from "./marker";
import { withZipsOpened } from "./zips";

/** Has the engine read the assignment, and opens it. */
export async function openHandout(handout: Files): Promise<HandoutSession> {
  let assignment: Assignment = { title: "", problems: [] };
  await run({ request: { job: "describe", name: [...handout.keys()][0] ?? "" }, files: handout }, ({ problems }) => {
    assignment = problems ?? assignment;
  });
  return new HandoutSession(assignment, handout);
}

export class HandoutSession {
  readonly problem: Signal<Problem>;
  readonly editor = new Editor("Your answer", (text, pace) => this.write(this.problem.value, text, pace));
  readonly answers: Answers;
  readonly marker: Marker;

  constructor(
    readonly assignment: Assignment,
    readonly handout: Files,
  ) {
    document.title = assignment.title;
    this.answers = new Answers(assignment, handout, () => this.refresh());
    const place = loadPlace(`${this.answers.key}/open`);
    this.problem = signal((assignment.problems.find(({ id }) => id === place) ?? assignment.problems[0]) as Problem);
    this.marker = new Marker(
      this.answers,
      handout,
      () => this.problem.value,
      () => this.markMistakes(),
    );
    this.refresh();
  }

  show(problem: Problem): void {
    this.problem.value = problem;
    savePlace(`${this.answers.key}/open`, problem.id);
    this.refresh();
  }

  /** Downloads just the files that are marked here. */
  async handIn(): Promise<void> {
    await this.answers.shelf.ready;
    const name = `${stemOf([...this.handout.keys()][0] ?? "")}-answers.zip`;
    download(name, new Uint8Array(zipSync(Object.fromEntries(this.answers.files()))));
    notify(`Downloaded ${name}. Now upload it to your course: this page hands in nothing itself.`);
  }

  startOver(): void {
    const problem = this.problem.value;
    this.replace(new Map([[problem, this.answers.starterOf(problem)]]));
  }

  /** A spec goes to the problem that it is named after, or a lone one to the open problem. Other files are handed in as they are. */
  async add(files: File[]): Promise<void> {
    const { specs, others } = await readIncoming(await withZipsOpened(files));
    const problems = [...this.answers.texts.value.keys()];
    const texts = new Map<Problem, string>();
    for (const [name, text] of specs) {
      const id = /^problem: *([^\s#]+)/m.exec(text)?.[1];
      const problem =
        problems.find((other) => fileOf(other).toLowerCase() === name.toLowerCase()) ??
        problems.find((other) => other.id === id) ??
        problems.find((other) => specs.size === 1 && other === this.problem.value);
      if (problem && !texts.has(problem)) {
        texts.set(problem, this.answers.asEdited(problem, text));
      } else {
        notify(`${name} was left out. Open its problem, and add it on its own.`);
      }
    }
    this.replace(texts);
    if (others.size > 0) {
      await this.answers.shelf.add(others);
    }
  }

  /** Replaces some answers, says so, and offers to put them back. */
  private replace(texts: Map<Problem, string>): void {
    const old = new Map(
      [...this.answers.texts.value].filter(([problem, text]) => (texts.get(problem) ?? text) !== text),
    );
    const open = this.problem.value;
    for (const problem of old.keys()) {
      // Going through the editor puts the change in the problem's undo history, which outlasts the notice.
      this.show(problem);
      this.editor.replace(texts.get(problem) ?? "");
    }
    if (old.size > 1) {
      this.show(open);
    }
    if (old.size > 0) {
      notify(`Replaced your answer to ${[...old.keys()].map(({ id }) => id).join(", ")}.`, {
        label: "Undo",
        act: () => this.replace(old),
      });
    }
  }

  private write(problem: Problem, text: string, pace: Pace): void {
    this.answers.write(problem, text);
    this.marker.live.changed(pace);
  }

  private refresh(): void {
    const problem = this.problem.value;
    this.editor.show(problem.id, this.answers.texts.value.get(problem) ?? "");
    this.markMistakes();
    this.marker.live.changed(atOnce);
  }

  private markMistakes(): void {
    const marks = this.marker.currentMarks(this.problem.value);
    if (marks) {
      this.editor.mark(marks.messages ?? []);
    }
  }
}
