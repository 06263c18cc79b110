// A student's work: a text for each problem, and the files that they have added.
import { signal } from "@preact/signals";
import { type Bytes, decodeText, encodeText, type Files } from "../bytes";
import type { Assignment, Problem } from "../engine/protocol";
import { Shelf } from "../store/shelf";
import { loadText, onTextElsewhere, saveText } from "../store/texts";

export function fileOf(problem: Problem): string {
  return `${problem.id}.yaml`;
}

export class Answers {
  /** Work is kept under the assignment's name and title, so it is still there when the handout is corrected or moved. */
  readonly key: string;
  readonly shelf: Shelf;
  readonly texts = signal<ReadonlyMap<Problem, string>>(new Map());

  constructor(
    readonly assignment: Assignment,
    private readonly handout: Files,
    onChangeElsewhere: () => void,
  ) {
    this.key = `verify/assignment/${JSON.stringify([[...handout.keys()][0], assignment.title])}`;
    this.shelf = new Shelf(`${this.key}/files`, onChangeElsewhere);
    this.load();
    onTextElsewhere((key) => {
      if (key.startsWith(`${this.key}/answer/`)) {
        this.load();
        onChangeElsewhere();
      }
    });
  }

  /** The starter, less its opening comments: the page shows what they say. */
  starterOf(problem: Problem): string {
    return this.originalOf(problem).replace(/^(#.*\n)*/, "");
  }

  /** The text that the editor holds for a file. */
  asEdited(problem: Problem, file: string): string {
    const text = file.replace(/\r\n?/g, "\n");
    return text === this.originalOf(problem) ? this.starterOf(problem) : text;
  }

  write(problem: Problem, text: string): void {
    this.texts.value = new Map([...this.texts.value, [problem, text]]);
    saveText(this.keyOf(problem), text);
  }

  /** All that is handed in, and so all that is marked. A starter that is left alone goes back as it came, and answers nothing. */
  files(): Files {
    const files = new Map<string, Bytes>(this.shelf.files.value);
    for (const [problem, text] of this.texts.value) {
      const original = text === this.starterOf(problem) ? this.handout.get(fileOf(problem)) : undefined;
      files.set(fileOf(problem), original ?? encodeText(text));
    }
    return files;
  }

  private originalOf(problem: Problem): string {
    return decodeText(this.handout.get(fileOf(problem)) ?? new Uint8Array());
  }

  private keyOf(problem: Problem): string {
    return `${this.key}/answer/${problem.id}`;
  }

  private load(): void {
    const problems = this.assignment.problems.filter(({ isWritten }) => !isWritten);
    this.texts.value = new Map(
      problems.map((problem) => [problem, loadText(this.keyOf(problem)) ?? this.starterOf(problem)]),
    );
  }
}
