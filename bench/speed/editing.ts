import type {Report} from './report.ts';
import {floorSubject, winnowPair, withPair} from './rig/pages.ts';
import type {Rig} from './rig/rig.ts';
import {idleEdits} from './rig/type-edit.ts';

export const OWN_EDIT = 'Own edit painted';

export async function measureEditing(rig: Rig, report: Report): Promise<void> {
  const ours = await withPair(rig, winnowPair(rig), idleEdits);
  const floor = await withPair(rig, [floorSubject(rig), floorSubject(rig)], idleEdits);
  for (const [name, whose] of [
    [OWN_EDIT, 'own'],
    ['A colleague’s edit painted', 'colleague'],
  ] as const) {
    report.add(rig.size, {
      name,
      unit: 'ms',
      samples: ours.map(times => times[whose]),
      base: {name: 'floor', samples: floor.map(times => times[whose])},
      target: rig.size >= 100_000 ? {below: 1} : {atMost: 1.5},
      grows: true,
    });
  }
}
