// Keeps the reports and plots in step with the open draft.
import { signal } from "@preact/signals";
import { encodeText, fromBase64 } from "../bytes";
import { lessonData } from "../content";
import type { Editor } from "../editor/editor";
import { atOnce, Live, type Pace } from "../engine/live";
import { run, warmUp } from "../engine/pool";
import {
  type Drawing,
  type Job,
  type Plot,
  plainView,
  type Report,
  type Request,
  type Size,
  type View,
} from "../engine/protocol";
import type { Draft } from "../store/drafts";
import { stemOf } from "../store/incoming";
import type { Shelf } from "../store/shelf";
import { download } from "../ui/download";
import { notify } from "../ui/notices";

/** What is known of one spec. Plots and sizes outlast a mistake, so that the page stays still while one types. */
export interface Finding {
  report: Report;
  sizes: Size[];
  plots: Plot[];
  /** The revisions that the report and the plots are about. */
  reported: number;
  drawn: number;
}

export class Checker {
  readonly findings = signal<Finding[]>([]);
  readonly view = signal<View>(plainView);
  /** It counts the changes to the text and the files. */
  readonly revision = signal(0);
  readonly live = new Live((cancel) => this.check(cancel));
  /** The revision at which the draft was opened. News of an earlier one is of another draft. */
  private opened = 0;

  constructor(
    private readonly editor: Editor,
    private readonly source: () => { draft: Draft; shelf: Shelf },
  ) {}

  restart(): void {
    this.findings.value = [];
    this.view.value = { ...plainView, units: this.view.value.units };
    this.changed(atOnce);
    this.opened = this.revision.value;
  }

  changed(pace: Pace): void {
    this.revision.value++;
    this.live.changed(pace);
  }

  look(change: Partial<View>): void {
    this.view.value = { ...this.view.value, ...change };
    this.live.changed(atOnce);
  }

  /** Downloads a spec's plots or its weights, by the format's extension. */
  async save(spec: number, format: string): Promise<void> {
    const stem = stemOf(this.source().draft.name);
    const name = format === "yaml" ? `${stem}-weights.yaml` : `${stem}.${format}`;
    const slow = setTimeout(() => notify(`Making ${name}…`), 700);
    try {
      await run(
        this.job({ job: "save", spec, format }),
        ({ saved }) => saved && download(name, fromBase64(saved.data)),
      );
    } catch (error) {
      notify(`No download: ${(error as Error).message}.`);
    } finally {
      clearTimeout(slow);
    }
  }

  private job(request: Omit<Request, "name">): Job {
    const { draft, shelf } = this.source();
    const files = new Map([...lessonData, ...shelf.files.value, [draft.name, encodeText(draft.text)]]);
    return { request: { ...request, name: draft.name, view: this.view.value }, files };
  }

  private async check(cancel: AbortSignal): Promise<void> {
    await warmUp();
    await this.source().shelf.ready;
    cancel.throwIfAborted();
    const revision = this.revision.value;
    this.live.say("Checking");
    await run(
      this.job({ job: "check" }),
      ({ progress, report, drawing }) => {
        if (revision < this.opened) {
          return;
        }
        if (progress) {
          this.live.say("Checking", progress);
        } else if (report) {
          this.takeReport(report, revision);
        } else if (drawing) {
          this.takeDrawing(drawing, revision);
        }
      },
      cancel,
    );
  }

  private takeReport(report: Report, revision: number): void {
    const findings = this.findings.value.slice(0, report.specs);
    const old = findings[report.spec] ?? { sizes: [], plots: [], drawn: revision };
    const sizes = report.status === "invalid" ? old.sizes : (report.sizes ?? []);
    findings[report.spec] = { ...old, report, sizes, reported: revision };
    this.findings.value = findings;
    this.live.say(report.spec + 1 < report.specs ? "Checking" : "Drawing");
    if (revision === this.revision.value) {
      const current = findings.filter(({ reported }) => reported === revision);
      this.editor.mark(current.flatMap((finding) => finding.report.messages ?? []));
    }
  }

  private takeDrawing({ spec, plots }: Drawing, revision: number): void {
    this.findings.value = this.findings.value.map((finding, i) => {
      const keepsOld = i !== spec || (!plots && finding.report.status === "invalid");
      return keepsOld ? finding : { ...finding, plots: plots ?? [], drawn: revision };
    });
  }
}
