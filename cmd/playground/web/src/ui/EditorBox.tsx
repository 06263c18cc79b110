import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Editor } from "../editor/editor";

export function EditorBox({ editor }: { editor: Editor }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.append(editor.view.dom);
  }, [editor]);
  return <div class="editor" ref={box} />;
}
