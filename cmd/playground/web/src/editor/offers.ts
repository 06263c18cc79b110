// Which words fit at a position, by the declarations of the spec language.
import { content, type Word } from "../content";
import type { OpenMap, Position } from "./position";

export interface Offer {
  word: Word;
  sort: "key" | "value" | "function" | "quantity";
}

const { vocabulary } = content;

/** A key's declaration, with the kinds that its value may be. */
interface Declared {
  word: Word;
  kinds: Word[];
}

function keysOf({ word, kinds }: Declared, map: OpenMap): Word[] {
  if (!word.isVariant) {
    return word.keys ?? [];
  }
  const kindKey: Word = { name: "kind", help: "which one", isVariant: true };
  const chosen = kinds.find((kind) => kind.name === map.kind);
  return [kindKey, ...(chosen?.keys ?? []), ...(word.keys ?? [])];
}

/** Follows the last key of each map down from the top of a spec. */
function declarationOf(maps: OpenMap[]): Declared | undefined {
  let declared: Declared = { word: { name: "", help: "", keys: vocabulary.keys }, kinds: [] };
  for (const map of maps) {
    const keys = keysOf(declared, map);
    if (keys.length === 0) {
      break; // the user chooses these names, as under params
    }
    const word = keys.find((key) => key.name === map.keys.at(-1));
    if (!word) {
      return undefined;
    }
    declared = { word, kinds: word.kinds ?? declared.kinds };
  }
  return declared;
}

function as(sort: Offer["sort"], words: Word[]): Offer[] {
  return words.map((word) => ({ word, sort }));
}

function valuesOf({ word, kinds }: Declared): Offer[] {
  const choices = (word.choices ?? []).map((name) => ({ name, help: word.help }));
  return [
    ...as("value", word.isVariant ? kinds : choices),
    ...as("quantity", word.name === "expect" ? vocabulary.quantities : []),
    ...as("function", word.isFormula ? vocabulary.functions : []),
  ];
}

export function offersAt({ maps, isAtKey, isInBlock }: Position): Offer[] {
  const map = maps.at(-1);
  const declared = declarationOf(isAtKey ? maps.slice(0, -1) : maps);
  if (!map || !declared) {
    return [];
  }
  if (!isAtKey) {
    return valuesOf(declared);
  }
  const keys = keysOf(declared, map).filter((key) => !map.keys.includes(key.name));
  const mayBeValue =
    isInBlock && map.keys.length === 0 && declared.word.name !== "params" && declared.word.name !== "sweep";
  return [...as("key", keys), ...(mayBeValue ? valuesOf(declared) : [])];
}
