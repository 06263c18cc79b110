import type { Extension } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

const deepest = 12;

const hangingIndents = new MatchDecorator({
  regexp: /^( *(?:- )?)\S/g,
  decorate(add, from, _to, match): void {
    const columns = Math.min((match[1]?.length ?? 0) + 2, deepest);
    add(from, from, Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }));
  },
});

class Hanging {
  lines: DecorationSet;

  constructor(view: EditorView) {
    this.lines = hangingIndents.createDeco(view);
  }

  update(update: ViewUpdate): void {
    if (update.docChanged || update.viewportChanged) {
      this.lines = hangingIndents.createDeco(update.view);
    }
  }
}

/** Long lines wrap, and go on further in than they began, since indentation has a meaning in YAML. */
export const wrapping: Extension = [
  EditorView.lineWrapping,
  ViewPlugin.fromClass(Hanging, { decorations: ({ lines }) => lines }),
];
