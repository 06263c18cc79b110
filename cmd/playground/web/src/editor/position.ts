// Works out where in a spec the cursor is, from the text before it. A parser would not do: that text is half typed.

/** A map that is open at the cursor. */
export interface OpenMap {
  /** The keys seen so far. Unless the cursor is at a key, it is in the value of the last. */
  keys: string[];
  kind?: string;
}

export interface Position {
  /** From the outside in. Lists are passed over. */
  maps: OpenMap[];
  isAtKey: boolean;
  /** The cursor is alone on its line, or after the dash of a list, where a kind's name may stand too. */
  isInBlock: boolean;
}

/** A level is a map by indentation, a map in braces or a list in brackets. */
interface Level extends OpenMap {
  opener: number | "{" | "[";
}

const keyPattern = /^["']?([\w-]+)["']?:(?:\s+|$)/;
const flowToken = /([\w-]+):(?:\s+|$)([\w-]*)(?![\w-]*:)|"[^"]*"?|\([^()]*\)?|[{}[\],]/g;

class Reader {
  levels: Level[] = [];
  isAtKey = true;

  get isInFlow(): boolean {
    return typeof this.levels.at(-1)?.opener === "string";
  }

  line(text: string): void {
    if (text.startsWith("---")) {
      this.levels = [];
    } else if (this.isInFlow && /^[\s}\]]/.test(text)) {
      this.flow(text);
    } else {
      this.block(text);
    }
  }

  private block(text: string): void {
    const lead = /^\s*(?:-\s+)*/.exec(text)?.[0] ?? "";
    const indent = lead.length;
    const deepest = lead.includes("-") ? lead.indexOf("-") : indent;
    this.levels = this.levels.filter(({ opener }) => typeof opener === "number" && opener <= deepest);
    let rest = text.slice(indent);
    const key = keyPattern.exec(rest);
    this.isAtKey = rest === "";
    if ((key || this.isAtKey) && this.levels.at(-1)?.opener !== indent) {
      this.levels.push({ opener: indent, keys: [] });
    }
    if (key) {
      rest = rest.slice(key[0].length);
      this.key(key[1] ?? "", rest.trim());
    }
    if (/^[{[]/.test(rest)) {
      this.flow(rest);
    }
  }

  private flow(text: string): void {
    for (const [token, key, value] of text.matchAll(flowToken)) {
      if (key) {
        this.key(key, value ?? "");
      } else if (token === "{" || token === "[") {
        this.levels.push({ opener: token, keys: [] });
      } else if ((token === "}" || token === "]") && this.isInFlow) {
        this.levels.pop();
      }
      this.isAtKey = (token === "{" || token === ",") && this.levels.at(-1)?.opener === "{";
    }
  }

  private key(name: string, value: string): void {
    const level = this.levels.at(-1);
    level?.keys.push(name.toLowerCase());
    if (level && name.toLowerCase() === "kind") {
      level.kind = value.toLowerCase();
    }
  }
}

/** before ends where the word at the cursor starts. There is no position in a comment. */
export function positionAfter(before: string): Position | undefined {
  const comment = /(^|\s)#.*/;
  const lines = before.split("\n");
  const last = lines.pop() ?? "";
  if (comment.test(last)) {
    return undefined;
  }
  const reader = new Reader();
  for (const line of lines) {
    const code = line.replace(comment, "");
    if (code.trim() !== "") {
      reader.line(code);
    }
  }
  reader.line(last);
  const maps = reader.levels.filter(({ opener }) => opener !== "[");
  return { maps, isAtKey: reader.isAtKey, isInBlock: !reader.isInFlow };
}
