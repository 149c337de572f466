import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {
  type Question,
  SCREEN_ROWS,
  screenTop,
  type WindowNews,
  type WindowRequest,
} from '../../../zero-schema/sheets/records/window.ts';
import {answer} from './answers.ts';
import {Counts} from './counts.ts';
import {frameOf} from './frame.ts';
import {readRows} from './read-rows.ts';
import type {SheetIndex, Watcher} from './sheet-index.ts';
import {View} from './view.ts';

type Arrangement = Extract<WindowRequest, {kind: 'arrange'}>;

export type Line = {send(news: WindowNews): void; fail(error: unknown): void};

/** One browser's window on a sheet. It lasts as long as the socket, on whichever server that reached. */
export class Session implements Watcher {
  readonly #index: SheetIndex;
  readonly #line: Line;
  readonly #view: View;
  readonly #counts: Counts;
  #asked: Arrangement | undefined;
  #arranged: Promise<void> = Promise.resolve();
  #turn: number | undefined;
  #top = 0;
  #owesRows = false;
  #hasChanged = false;
  #lastFrame = '';
  #telling: Promise<void> = Promise.resolve();
  #isDue = false;

  constructor(index: SheetIndex, line: Line) {
    this.#index = index;
    this.#line = line;
    this.#view = new View(index);
    this.#counts = new Counts(index);
    index.watchers.add(this);
  }

  hear(request: WindowRequest): void {
    const view = this.#view;
    switch (request.kind) {
      case 'arrange':
        this.#arrange({...request, sortAgain: request.sortAgain || this.#asked?.sortAgain === true});
        break;
      case 'ask':
        void this.#answer(request.id, request.question);
        break;
      case 'look':
        [this.#top, view.hands] = [request.top, request.hands];
        this.#owesRows ||= request.withRows;
        break;
      case 'settle':
        // The edit that the person has just finished with may not have been taken in yet.
        this.#index.catchUp().then(
          () => this.#then(() => view.settle(request.keepId)),
          () => {},
        );
        break;
      case 'reveal':
        view.reveal(request.recordId);
        break;
      case 'count':
        this.#awaitCounts(this.#counts.watch(request.measures));
    }
    this.#tellSoon();
  }

  changing(slots: readonly number[]): () => void {
    const changed = this.#view.changing(slots);
    return () => {
      this.#hasChanged = true;
      this.#then(changed);
    };
  }

  reshaped(): void {
    if (this.#asked) this.#arrange(this.#asked);
    this.#awaitCounts(this.#counts.watch());
    this.#tellSoon();
  }

  close(): void {
    this.#index.watchers.delete(this);
    this.#asked = undefined;
    this.#view.close();
    this.#counts.watch([]);
  }

  #then(change: () => void): void {
    change();
    this.#tellSoon();
  }

  #awaitCounts(counts: readonly Promise<void>[]): void {
    for (const count of counts) count.then(this.#tellSoon, this.#line.fail);
  }

  #arrange(asked: Arrangement): void {
    this.#asked = asked;
    const arrange = async (): Promise<void> => {
      if (!(await this.#view.arrange(asked.filter, asked.sort, asked.sortAgain))) return;
      asked.sortAgain = false;
      this.#owesRows ||= this.#turn !== asked.turn;
      this.#turn = asked.turn;
      this.#tellSoon();
    };
    this.#arranged = arrange().catch(this.#line.fail);
  }

  async #answer(id: number, question: Question): Promise<void> {
    try {
      await this.#index.catchUp();
      for (let awaited: unknown; awaited !== this.#arranged; await awaited) awaited = this.#arranged;
      // The rows go first: an answer can take long to work out.
      await this.#telling;
      const result = await answer({index: this.#index, view: this.#view}, question).then(
        answer => ({answer}),
        error => (error instanceof Refusal ? {problem: error.message} : Promise.reject(error)),
      );
      // After any frame that is due, so that the browser reads the answer against the same rows.
      await this.#telling;
      this.#line.send({kind: 'answer', id, ...result});
    } catch (error) {
      this.#line.fail(error);
    }
  }

  /** Once, however many changes one step makes, and one at a time. */
  readonly #tellSoon = (): void => {
    if (this.#isDue) return;
    this.#isDue = true;
    this.#telling = this.#telling.then(() => this.#tell()).catch(this.#line.fail);
  };

  async #tell(): Promise<void> {
    this.#isDue = false;
    const [{sql, slots, context}, line] = [this.#index, this.#line];
    if (this.#turn !== undefined && this.#asked) {
      const frame = frameOf(this.#view, slots, this.#turn, this.#top);
      const top = screenTop(this.#top, frame.length);
      const onScreen = this.#owesRows ? [...this.#view.shown.subarray(top, top + SCREEN_ROWS)] : [];
      this.#owesRows = false;
      const text = JSON.stringify(frame);
      if (text !== this.#lastFrame || onScreen.length > 0) {
        const rows = await readRows(
          sql,
          context.sheet.id,
          onScreen.map(slot => slots.ids[slot] ?? ''),
        );
        line.send({kind: 'frame', frame, rows});
      }
      this.#lastFrame = text;
    }
    const counts = this.#counts.news();
    if (counts.length > 0) line.send({kind: 'counts', counts});
    if (this.#hasChanged) line.send({kind: 'changed'});
    this.#hasChanged = false;
  }
}
