import {changePack} from '../../../zero-schema/packs.ts';
import {STOCK_REASONS} from '../../../zero-schema/review/queue/brief-edits.ts';
import {defer} from '../../../zero-schema/review/queue/verbs.ts';
import {accept, discard, keepContext, reopen} from '../../../zero-schema/review/triage/verbs.ts';
import {MOST_DISMISSED} from '../../../zero-schema/review/updates/board.ts';
import {dismissUpdates} from '../../../zero-schema/review/updates/verbs.ts';
import type {TriageState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {askedDetail, type Detail} from '../triage/decision-dialog.tsx';
import {useDecisionKeys} from '../triage/decision-keys.tsx';
import type {Decisions} from '../triage/use-decisions.ts';
import type {Line, LiveBoard, LiveGroup} from './use-board.ts';

export type UpdateDecisions = Decisions & {dismissRest(group: LiveGroup): void};

const isWaiting = ({state, deferredAt}: Line): boolean => state === 'pending' && deferredAt === null;

/** The queue's keys, on the update in hand. A decision moves on to the next that is waiting. */
export function useUpdateKeys(
  live: LiveBoard,
  current: Line | undefined,
  select: (id: string) => void,
): UpdateDecisions {
  const {act} = useVerbs();
  const {packs} = useSheet();
  const {mayWrite} = useRowActions();
  const lines = live.groups.flatMap(({updates}) => updates);
  const at = lines.findIndex(({id}) => id === current?.id);
  const step = (by: number): void => select((lines[at + by] ?? current)?.id ?? '');

  function decide(
    send: (aim: {itemId: string; saw: TriageState}) => Promise<unknown>,
    saw: TriageState = 'pending',
  ): void {
    if (!current || !mayWrite()) return;
    select((lines.slice(at + 1).find(isWaiting) ?? current).id);
    // A refusal's message is about this update, so it comes back.
    void send({itemId: current.id, saw}).then(result => result === undefined && select(current.id));
  }

  const withDetail = (detail: Detail, text?: string, saw?: TriageState): void =>
    decide(aim => {
      if (detail === 'column') return act(accept, {...aim, columnId: text});
      return detail === 'bucket' ? act(keepContext, {...aim, bucket: text}) : act(discard, {...aim, reason: text});
    }, saw);

  function ask(detail: Detail): void {
    const entry = current?.entry;
    const pack = entry && (packs.find(({key}) => key === entry.packKey) ?? changePack(entry.packKey));
    if (entry && pack && mayWrite()) askedDetail.set({detail, entry, pack, saw: 'pending', decide: withDetail});
  }

  function dismissRest({recordId, updates, undecidedMoreIds}: LiveGroup): void {
    const itemIds = [...updates.filter(isWaiting).map(({id}) => id), ...undecidedMoreIds].slice(0, MOST_DISMISSED);
    if (itemIds.length === 0 || !mayWrite()) return;
    const after = lines.slice(lines.findLastIndex(line => line.recordId === recordId) + 1);
    select((after.find(isWaiting) ?? current)?.id ?? '');
    void act(dismissUpdates, {recordId, itemIds});
  }

  const decisions: UpdateDecisions = {
    isWaiting: current?.state === 'pending',
    acceptWords: 'Accept',
    accept: elsewhere => (elsewhere && current?.kind === 'story' ? ask('column') : decide(aim => act(accept, aim))),
    keep: () => withDetail('bucket'),
    discard: reason => withDetail('reason', reason),
    later: () => void (current?.state === 'pending' && decide(({itemId}) => act(defer, {itemId}))),
    reopen() {
      if (!current || current.state === 'pending' || !mayWrite()) return;
      select(current.id);
      void act(reopen, {itemId: current.id, saw: current.state});
    },
    ask,
    dismissRest,
  };
  const group = live.groups.find(({recordId}) => recordId === current?.recordId);
  useDecisionKeys(current, decisions, {
    group: 'What’s new',
    disabled: !current,
    more: [
      ...STOCK_REASONS.map((reason, index) => ({
        label: `Discard: ${reason.toLowerCase()}`,
        keys: [`${index + 1}`],
        run: () => decisions.discard(reason),
      })),
      {label: 'Next update', keys: ['j'], repeats: true, run: () => step(1)},
      {label: 'Previous update', keys: ['k'], repeats: true, run: () => step(-1)},
      {
        label: 'Show more of this organisation',
        keys: ['m'],
        disabled: !group?.moreIds.length,
        run: () => group && live.showMore(group),
      },
      {label: 'Dismiss the rest of this organisation', keys: ['shift+d'], run: () => group && dismissRest(group)},
    ],
  });
  return decisions;
}
