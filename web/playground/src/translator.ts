// Keeps one request with the worker at a time. Of those that wait, only the newest counts.
import type { State } from "./state.js";
import type { Answer } from "./worker.js";

export class Translator {
  #worker: Worker | undefined;
  #busy = false;
  #waiting: State | undefined;

  constructor(
    private readonly onAnswer: (answer: Answer) => void,
    private readonly onFailure: (message: string) => void,
  ) {}

  request(state: State): void {
    this.#waiting = state;
    if (this.#busy) return;
    this.#worker ??= this.#start();
    this.#worker.postMessage(state);
    this.#busy = true;
    this.#waiting = undefined;
  }

  #start(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Answer>) => this.#finish(() => this.onAnswer(data));
    worker.onerror = (event) => {
      worker.terminate();
      this.#worker = undefined;
      this.#finish(() => this.onFailure(event.message || "the translator could not be loaded"));
    };
    return worker;
  }

  // An answer about older text would underline the wrong places.
  #finish(report: () => void): void {
    this.#busy = false;
    if (this.#waiting) this.request(this.#waiting);
    else report();
  }
}
