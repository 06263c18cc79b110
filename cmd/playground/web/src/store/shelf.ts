// Dropped files are kept in IndexedDB, since they can be large.
import { signal } from "@preact/signals";
import { del, get, set } from "idb-keyval";
import type { Files } from "../bytes";
import { notify } from "../ui/notices";
import { noteSaving } from "./texts";

/** A shelf is the files of one draft, or of one assignment. */
export class Shelf {
  readonly files = signal<Files>(new Map());
  /** It settles once the files that were kept are back. */
  readonly ready: Promise<void>;
  private readonly otherTabs: BroadcastChannel;

  constructor(
    private readonly key: string,
    private readonly onChange: () => void,
  ) {
    this.ready = this.load();
    this.otherTabs = new BroadcastChannel(key);
    this.otherTabs.onmessage = () => this.load().then(onChange);
  }

  async add(added: Files): Promise<void> {
    await this.ready;
    const replaced = new Map([...this.files.value].filter(([name]) => added.has(name)));
    await this.put(new Map([...this.files.value, ...added]));
    if (replaced.size > 0) {
      notify(`Replaced ${[...replaced.keys()].join(", ")}.`, { label: "Undo", act: () => this.add(replaced) });
    }
  }

  async remove(name: string): Promise<void> {
    const removed = new Map([...this.files.value].filter(([other]) => other === name));
    await this.put(new Map([...this.files.value].filter(([other]) => other !== name)));
    notify(`Removed ${name}.`, { label: "Undo", act: () => this.add(removed) });
  }

  async put(files: Files): Promise<void> {
    this.files.value = files;
    this.onChange();
    try {
      await (files.size > 0 ? set(this.key, files) : del(this.key));
      noteSaving(this.key, true);
      this.otherTabs.postMessage("changed");
    } catch {
      noteSaving(this.key, files.size === 0);
    }
  }

  private async load(): Promise<void> {
    try {
      this.files.value = (await get<Files>(this.key)) ?? new Map();
    } catch {
      // This browser keeps nothing. put says so, once there is something to lose.
    }
  }
}
