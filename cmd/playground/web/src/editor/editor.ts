import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, type ChangeSpec, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { signal } from "@preact/signals";
import { dragging, type Pace, typing } from "../engine/live";
import type { Message } from "../engine/protocol";
import { colours } from "./colours";
import { complete, helpOnHover } from "./completion";
import { rangeOf, toDiagnostics } from "./mistakes";
import { wrapping } from "./wrapping";

const bySlider = Annotation.define<true>();

/** The editor shows one text at a time, and keeps each one's undo history. */
export class Editor {
  readonly view = new EditorView();
  readonly state = signal(this.view.state);
  private readonly putAside = new Map<string, EditorState>();
  private key = "";

  constructor(
    private readonly label: string,
    private readonly onEdit: (text: string, pace: Pace) => void,
  ) {}

  /** Shows the text that has this key. That is no edit. */
  show(key: string, text: string): void {
    this.putAside.set(this.key, this.view.state);
    this.key = key;
    const earlier = this.putAside.get(key);
    const isCurrent = earlier?.doc.toString() === text;
    this.view.setState(isCurrent ? earlier : EditorState.create({ doc: text, extensions: this.extensions() }));
    this.state.value = this.view.state;
  }

  /** Replaces the whole text, in a step that can be undone. */
  replace(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  slide(changes: ChangeSpec): void {
    this.view.dispatch({ changes, annotations: bySlider.of(true) });
  }

  mark(messages: Message[]): void {
    this.view.dispatch(setDiagnostics(this.view.state, toDiagnostics(this.view.state.doc, messages)));
  }

  goTo(message: Message): void {
    const { from, to } = rangeOf(this.view.state.doc, message);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  private updated(update: ViewUpdate): void {
    if (update.docChanged) {
      this.state.value = update.state;
      const isSliding = update.transactions.some((transaction) => transaction.annotation(bySlider));
      this.onEdit(update.state.doc.toString(), isSliding ? dragging : typing);
    }
  }

  private extensions(): Extension {
    return [
      yaml(),
      colours,
      history(),
      lineNumbers(),
      highlightActiveLineGutter(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [complete], icons: false }),
      helpOnHover,
      // Tab only accepts a completion, so it otherwise leaves the editor, as someone without a mouse needs.
      keymap.of([{ key: "Tab", run: acceptCompletion }]),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      wrapping,
      EditorView.contentAttributes.of({ "aria-label": this.label }),
      // A dropped file goes to the page, and not into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of((update) => this.updated(update)),
    ];
  }
}
