import {attachBundle} from '../../../../zero-schema/enrich/packs/target-verbs.ts';
import {PULSE_BUNDLE} from '../../../../zero-schema/review/entity-pulse/packs.ts';
import {fireBundle} from '../../../../zero-schema/review/entity-pulse/verbs.ts';
import {getEntries} from '../../../../zero-schema/review/triage/bulk.ts';
import {inOrder} from '../../../../zero-schema/review/triage/views.ts';
import {zql} from '../../../../zero-schema/schema.ts';
import {cellLines} from '../../../../zero-schema/sheets/records/cell.ts';
import type {startApp} from '../../../testing/app.ts';

export const [OFFICIAL, MEDIA, SOCIAL] = ['official-updates', 'media-mentions', 'social-mentions'];

/** A new team with the sample, ready for Entity Pulse. */
export async function storiesSample({db, team: newTeam}: Awaited<ReturnType<typeof startApp>>) {
  const team = await newTeam();
  const sheet = await team.sample();
  const {columnIds} = await team.owner.call(attachBundle, {sheetId: sheet.sheetId, bundleKey: PULSE_BUNDLE});
  const targets = Object.fromEntries([OFFICIAL, MEDIA, SOCIAL].map((key, index) => [key, columnIds[index] ?? '']));

  async function current(recordId: string, packKey = MEDIA) {
    const runs = zql.runs.where('recordId', recordId).where('packKey', packKey).orderBy('number', 'desc');
    const run = await db.run(runs.related('summaries').one());
    if (!run) throw new Error(`${packKey} has not been fired.`);
    const entries = await db.transaction(tx => getEntries({tx, actor: team.owner.actor}, run));
    return {...run, items: inOrder(entries, 'best')};
  }

  return {
    ...team,
    ...sheet,
    targets,
    current,
    links: async (recordId: string, packKey = MEDIA) =>
      cellLines((await sheet.record(recordId))?.cells[targets[packKey] ?? ''] ?? ''),
    /** Starts a new run, of every category or of one, and waits for its fires. */
    async pulse(recordId: string, options: {packKey?: string; brief?: string} = {}) {
      const {fireIds} = await team.owner.call(fireBundle, {recordId, ...options});
      await Promise.all(fireIds.map(team.finished));
      return current(recordId, options.packKey);
    },
  };
}
