import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** The colours are variables of the stylesheet, so they follow dark mode. */
export const colours: Extension = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.definition(tags.propertyName), color: "var(--accent)" },
    { tag: [tags.comment, tags.punctuation, tags.meta], color: "var(--quiet)" },
  ]),
);
