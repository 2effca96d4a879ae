// Pause and Next move, for a table that is watched.

import { Bell } from "../ui/waiting.js";

export class Remote {
  /** Presses of Next move that have not had their move yet. */
  #owed = 0;
  #pressed = new Bell();

  /** @param {import("../table/screen.js").Screen} screen */
  constructor(screen) {
    this.screen = screen;
    this.switches = screen.desk.switches;
  }

  /** Wait until the next move is due. @param {number} milliseconds */
  async wait(milliseconds) {
    const due = performance.now() + milliseconds;
    while (this.#owed === 0 && (this.switches.isPaused || performance.now() < due)) {
      await this.#pressed.wait(this.screen.signal, this.switches.isPaused ? Infinity : due - performance.now());
    }
    this.#owed = Math.max(this.#owed - 1, 0);
  }

  /** @returns {Stage["actions"]} */
  get actions() {
    const { isPaused } = this.switches;
    return [
      { label: isPaused ? "Resume" : "Pause", click: () => this.#set(!isPaused, 0) },
      { label: "Next move", click: () => this.#set(true, this.#owed + 1), repeats: true },
      // New game comes up here, and not under a finger that keeps pressing Next move.
      false,
    ];
  }

  /** @param {boolean} isPaused @param {number} owed */
  #set(isPaused, owed) {
    [this.switches.isPaused, this.#owed] = [isPaused, owed];
    this.screen.draw();
    this.#pressed.ring(true);
  }
}
