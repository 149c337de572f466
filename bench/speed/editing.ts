import type {Measurement, Report} from './report.ts';
import {floorSubject, type Subject, winnowPair, withPair} from './rig/pages.ts';
import type {Rig} from './rig/rig.ts';
import {SMALL} from './rig/sizes.ts';
import {type EditTimes, idleEdits} from './rig/type-edit.ts';

const LINES = {own: 'Own edit painted', colleague: 'A colleague’s edit painted'};

/** What "a paint" means in a target: the floor's own edit at 10,000. */
export const floorPaint = (report: Report): readonly number[] => report.baseOf(SMALL, LINES.own);

/** Holds edits made beside other work to those made with nothing else going on. */
export const editsDuring = (work: string, during: EditTimes[], report: Report): Measurement => ({
  name: `A colleague’s edit during ${work}`,
  unit: 'ms',
  samples: during.map(({colleague}) => colleague),
  base: {...report.ours(SMALL, LINES.colleague), name: 'idle'},
  by: 'p95',
  target: {atMost: 10},
});

export async function measureEditing(rig: Rig, report: Report): Promise<void> {
  const editsOn = (pair: [Subject, Subject]): Promise<EditTimes[]> =>
    withPair(rig, pair, (mine, theirs) => idleEdits(mine, theirs, rig.effort.keys));
  const ours = await editsOn(winnowPair(rig));
  const floor = rig.size === SMALL && (await editsOn([floorSubject(rig), floorSubject(rig)]));
  for (const whose of ['own', 'colleague'] as const) {
    report.add(rig.size, {
      name: LINES[whose],
      unit: 'ms',
      samples: ours.map(times => times[whose]),
      ...(floor
        ? {base: {name: 'floor', samples: floor.map(times => times[whose])}, target: {atMost: 1.5}}
        : {base: report.ours(SMALL, LINES[whose]), target: {atMost: 1.2}}),
    });
  }
}
