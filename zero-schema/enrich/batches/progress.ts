export type BatchStatus = 'running' | 'paused' | 'cancelled' | 'done';

export type OrderedStep = {id: string; label: string; credits: number; accepted: number; rejected: number};

/** The steps that a batch walks for one pack, fixed when it starts. */
export type StepOrder = {packKey: string; packName: string; steps: OrderedStep[]; why: string; leftOut: string[]};

export type Pause = {
  /** "alike" and "empty" are the batch's own verdicts on its first rows. */
  kind: 'asked' | 'alike' | 'empty' | 'halted';
  reason: string;
  advice: string | null;
  /** A fire whose receipt shows the cause. */
  fireId: string | null;
};
