// Reads the files that someone drops or chooses.
import type { Bytes } from "../bytes";
import { notify } from "../ui/notices";

export const mostSpecBytes = 16 << 20;
export const mostFileBytes = 64 << 20;

export interface Incoming {
  specs: Map<string, string>;
  others: Map<string, Bytes>;
}

export function isSpecName(name: string): boolean {
  return /\.ya?ml(\.txt)?$/i.test(name);
}

export function stemOf(name: string): string {
  return name.replace(/\.(ya?ml(\.txt)?|[^.]*)$/i, "");
}

/** Sorts files into specs and others. It leaves out, and says so, any that it cannot take. */
export async function readIncoming(files: File[]): Promise<Incoming> {
  const incoming: Incoming = { specs: new Map(), others: new Map() };
  for (const file of files) {
    const limit = isSpecName(file.name) ? mostSpecBytes : mostFileBytes;
    if (file.size > limit) {
      notify(
        `${file.name} is larger than this page's limit of ${limit >> 20} MB. The verify command takes larger files.`,
      );
      continue;
    }
    try {
      const bytes = await file.arrayBuffer();
      if (isSpecName(file.name)) {
        incoming.specs.set(file.name, new TextDecoder("utf-8", { fatal: true }).decode(bytes));
      } else {
        incoming.others.set(file.name, new Uint8Array(bytes));
      }
    } catch {
      notify(`${file.name} cannot be read. Drop files, not folders, and save a spec as UTF-8.`);
    }
  }
  return incoming;
}
