// What passes between the page's thread and a worker.

/** The functions that `crates/wasm` exports. */
export type Engine = {
  answer(method: string, path: string, query: string, body: Uint8Array, today: number): Promise<undefined>;
  attend(table: string): Promise<undefined>;
  think(question: string): string;
};

export type Job = { [Name in keyof Engine]: { name: Name; values: Parameters<Engine[Name]> } }[keyof Engine];

export type ToWorker =
  { job: Job; module: WebAssembly.Module; data: Map<string, Blob | null> } | { answer: string };

export type FromWorker =
  | { told: string }
  | { service: string; values: string }
  | { started: true }
  | { lacks: string }
  | { returned: string | undefined };

/** What a table waits for, beside the page's messages. */
export type Wait = { question: string | null; alarm_ms: number | null };

export type TableEvent = { message: string } | { decision: unknown } | 'alarm' | 'changed';
