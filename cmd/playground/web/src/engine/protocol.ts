// These types mirror those of cmd/playground/engine, which explains each field.
import type { Files } from "../bytes";

export type Status = "pass" | "undecided" | "fail" | "invalid";

export interface View {
  units: boolean;
  zoom: number;
  cases: Record<number, string>;
}

export const plainView: View = { units: false, zoom: 1, cases: {} };

export interface Request {
  job: "check" | "save" | "describe" | "mark";
  name: string;
  view?: View;
  spec?: number;
  format?: string;
  problem?: string;
  draws?: boolean;
}

export interface Job {
  request: Request;
  files: Files;
  answers?: Files;
}

export interface EngineEvent {
  progress?: Progress;
  report?: Report;
  drawing?: Drawing;
  saved?: { data: string };
  problems?: Assignment;
  marks?: Marks;
}

export interface Progress {
  stage: string;
  fraction: number;
  case: number;
  cases: number;
}

export interface Report {
  spec: number;
  specs: number;
  title: string;
  status: Status;
  kind: string;
  size: string;
  error: string;
  evidence: string;
  enclosure: string;
  messages?: Message[];
  sizes?: Size[];
  claims?: Claim[];
  facts?: { label: string; text: string }[];
  cases?: Case[];
  unseen: number;
  slopes?: string[];
}

export interface Message {
  text: string;
  note: boolean;
  line: number;
  column: number;
  width: number;
}

export interface Size {
  architecture: number;
  option: string;
  value: number;
  least: number;
}

export interface Claim {
  claim: string;
  status: Status;
  held: number;
  judged: number;
  where: string;
  given: string;
}

export interface Case {
  status: Status;
  label: string;
  size: string;
  error: string;
  bound: string;
  evidence: string;
}

export interface Drawing {
  spec: number;
  plots?: Plot[];
}

export interface Plot {
  caption: string;
  images?: { description: string; svg: string; width: number; height: number }[];
}

export interface Assignment {
  title: string;
  problems: Problem[];
}

export interface Problem {
  id: string;
  title: string;
  statement: string;
  isWritten: boolean;
  facts?: string[];
  tips: string;
}

export interface Marks {
  status: "graded" | "missing" | "invalid";
  score: number;
  maxScore: number;
  withheld: number;
  file: string;
  summary: string;
  lines?: Line[];
  messages?: Message[];
  sources: Record<string, string[] | undefined>;
}

export interface Line {
  title: string;
  claim: string;
  with: string;
  outcome: "earned" | "lost" | "undecided";
  isManual: boolean;
  score: number;
  maxScore: number;
  remarks?: string[];
}

/** What the page sends a worker: first the engine, packed or compiled, and then jobs. */
export type ToWorker = { packed: string } | { module: WebAssembly.Module } | { job: Job };

/** A failure is "" if the job went well. After a crash the worker is of no more use. */
export type FromWorker =
  | { module: WebAssembly.Module }
  | { event: EngineEvent }
  | { failure: string; memoryBytes: number }
  | { crash: string };
