// The playground's state: which draft is open, and its files. checker.ts holds what the engine says of it.
import { type Signal, signal } from "@preact/signals";
import type { Files } from "../bytes";
import { content } from "../content";
import { Editor } from "../editor/editor";
import { atOnce, type Pace } from "../engine/live";
import { type Draft, listDrafts, loadDraft, newDraft, removeDraft, saveDraft } from "../store/drafts";
import { readIncoming, stemOf } from "../store/incoming";
import { readLink } from "../store/link";
import { Shelf } from "../store/shelf";
import { loadPlace, onTextElsewhere, savePlace } from "../store/texts";
import { notify } from "../ui/notices";
import { Checker } from "./checker";
import { specUsing } from "./starters";

const placeKey = "verify/open-draft";

function firstLesson(): Draft {
  const lesson = content.lessons.find(({ name }) => name === "sine.yaml");
  return newDraft("sine.yaml", lesson?.text ?? "", true);
}

function asSpecName(name: string): string {
  const stem = name
    .replace(/\.ya?ml(\.txt)?$/i, "")
    .replace(/[\p{C}/\\]/gu, "")
    .trim();
  return `${stem.slice(0, 80) || "spec"}.yaml`;
}

export class Session {
  readonly draft: Signal<Draft> = signal(loadDraft(loadPlace(placeKey)) ?? listDrafts()[0] ?? firstLesson());
  readonly editor = new Editor("Spec", (text, pace) => this.change({ text }, pace));
  readonly checker = new Checker(this.editor, () => ({ draft: this.draft.value, shelf: this.shelf }));
  private readonly shelves = new Map<string, Shelf>();

  constructor() {
    this.show(this.draft.value);
    this.followLink();
    addEventListener("hashchange", () => this.followLink());
    onTextElsewhere((key) => key === this.draft.value.key && this.takeFromOtherTab());
  }

  get shelf(): Shelf {
    return this.shelfOf(this.draft.value);
  }

  /** Opens a text as a draft of its own, or goes to the draft that is just that text. */
  open(name: string, text: string, isExample = false): void {
    const left = this.draft.value;
    const fresh = newDraft(asSpecName(name), text.replace(/\r\n?/g, "\n"), isExample);
    this.show(listDrafts().find((draft) => draft.name === fresh.name && draft.text === fresh.text) ?? fresh);
    if (!left.isUntouched && left.key !== this.draft.value.key) {
      notify(`Your ${left.name} is kept under My work.`, {
        label: "Go back",
        act: () => this.show(left),
      });
    }
  }

  show(listed: Draft): void {
    const draft = loadDraft(listed.key) ?? listed; // another tab may have changed it since
    const left = loadDraft(this.draft.value.key);
    if (left?.isUntouched) {
      removeDraft(left);
    }
    this.draft.value = draft;
    saveDraft(draft);
    savePlace(placeKey, draft.key);
    this.editor.show(draft.key, draft.text);
    this.checker.restart();
  }

  rename(name: string): void {
    this.change({ name: asSpecName(name) }, atOnce);
  }

  /** Deletes a draft, and returns what brings it back. */
  async remove(draft: Draft): Promise<() => void> {
    const shelf = this.shelfOf(draft);
    await shelf.ready;
    const files = shelf.files.value;
    removeDraft(draft);
    if (draft.key === this.draft.value.key) {
      this.show(listDrafts()[0] ?? firstLesson());
    }
    await shelf.put(new Map());
    return () => {
      saveDraft(draft);
      shelf.put(files);
    };
  }

  /** Opens the specs among some files, and puts the others beside them, or else beside the open draft. */
  async add(files: File[]): Promise<void> {
    const { specs, others } = await readIncoming(files);
    for (const [name, text] of specs) {
      this.open(name, text);
      await this.keep(others);
    }
    if (specs.size === 0) {
      await this.keep(others);
      this.offerUse(others);
    }
  }

  private async keep(files: Files): Promise<void> {
    if (files.size > 0) {
      this.change({}, atOnce);
      await this.shelf.add(files);
    }
  }

  /** Offers a spec for a file that the draft does not name. */
  private offerUse(files: Files): void {
    for (const name of files.keys()) {
      const text = specUsing(name);
      if (text && !this.draft.value.text.includes(name)) {
        const act = (): void => {
          this.open(stemOf(name), text);
          this.keep(files);
        };
        notify(`Added ${name}. The spec does not name it yet.`, { label: "Start a spec with it", act });
      }
    }
  }

  private change(change: Partial<Draft>, pace: Pace): void {
    this.draft.value = { ...this.draft.value, ...change, time: Date.now(), isUntouched: false };
    saveDraft(this.draft.value);
    savePlace(placeKey, this.draft.value.key);
    this.checker.changed(pace);
  }

  private shelfOf({ key }: Draft): Shelf {
    const shelf = this.shelves.get(key) ?? new Shelf(`${key}/files`, () => this.checker.changed(atOnce));
    this.shelves.set(key, shelf);
    return shelf;
  }

  private takeFromOtherTab(): void {
    this.draft.value = loadDraft(this.draft.value.key) ?? this.draft.value;
    this.editor.show(this.draft.value.key, this.draft.value.text);
    this.checker.changed(atOnce);
  }

  private async followLink(): Promise<void> {
    const { hash } = location;
    if (hash === "") {
      return;
    }
    // Without this a reload would leave the edited draft for the link's own text.
    history.replaceState(null, "", location.href.split("#")[0]);
    try {
      const linked = await readLink(hash);
      if (linked) {
        this.open(linked.name, linked.text);
      }
    } catch {
      notify("The link cannot be read. It may have been cut short: ask for it again, or for the spec as a file.");
    }
  }
}
