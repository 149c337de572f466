const REST_MS_A_TURN = 8;
const LONGEST_REST_MS = 600;
const BUSY_SPAN_MS = 1000;
/** Long enough for a change to reach the database and come back. */
const ACTING_MS = 400;

/**
 * zero-cache takes a turn for each browser on each change, and a turn costs the same however many changes it carries.
 * So when turns are many, a browser that is only watching rests between them, and one that awaits its own change does not.
 */
export class Pacing {
  /** When each recent turn ended, oldest first. @type {number[]} */
  #turns = [];
  /** @type {Map<string, ReturnType<typeof setTimeout>>} */
  #acting = new Map();
  /** @type {Map<string, () => void>} */
  #wakers = new Map();

  /** @param {string} browser */
  acted(browser) {
    clearTimeout(this.#acting.get(browser));
    this.#acting.set(
      browser,
      setTimeout(() => this.#acting.delete(browser), ACTING_MS),
    );
    this.#wakers.get(browser)?.();
  }

  /**
   * Resolves when the browser may have its next turn.
   * @param {string} browser
   * @returns {Promise<void>}
   */
  async afterTurn(browser) {
    const now = performance.now();
    this.#turns = this.#turns.filter(at => at > now - BUSY_SPAN_MS);
    const restMs = Math.min(LONGEST_REST_MS, this.#turns.length * REST_MS_A_TURN);
    this.#turns.push(now);
    if (this.#acting.has(browser)) return;
    await new Promise(resolve => {
      const wake = () => resolve(clearTimeout(timer));
      const timer = setTimeout(wake, restMs);
      this.#wakers.set(browser, wake);
    });
    this.#wakers.delete(browser);
  }
}

export const pacing = new Pacing();
