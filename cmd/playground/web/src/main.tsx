// The page opens as a playground, or as an assignment if `verify handout` has put one inside.
//
//   engine/      runs jobs in workers, and cancels them
//   editor/      CodeMirror, with completion, marked mistakes and the edits that sliders make
//   store/       what survives a reload, and links
//   playground/  the first sort of page: session.ts holds its state, and the components show it
//   handout/     the second sort, likewise
//   ui/          components that both use
//
// Text reaches the screen only through Preact and CodeMirror, and a plot only as an image, so none can run as code.
import { render } from "preact";
import { handoutFiles } from "./content";
import { Handout } from "./handout/Handout";
import { openHandout } from "./handout/session";
import { Playground } from "./playground/Playground";
import { Session } from "./playground/session";

async function open(root: HTMLElement): Promise<void> {
  try {
    const page = handoutFiles ? (
      <Handout session={await openHandout(handoutFiles)} />
    ) : (
      <Playground session={new Session()} />
    );
    root.replaceChildren();
    render(page, root);
  } catch (error) {
    root.textContent = `This page cannot open: ${(error as Error).message}`;
    root.className = "opening";
  }
}

open(document.getElementById("app") as HTMLElement);
