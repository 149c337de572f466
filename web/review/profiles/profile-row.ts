import {stepCredits} from '../../../zero-schema/enrich/fires/chain.ts';
import {needsValue, waitingIn} from '../../../zero-schema/sheets/filters/status.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {type Command, useCommands} from '../../core/commands/commands.ts';
import {tell} from '../../core/widgets/toasts.tsx';
import {type PackRow, packRow} from '../../enrich/fires/pack-row.ts';
import {stepRow} from '../../enrich/fires/row-commands.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import type {OpenSheet} from '../../sheets/records/open-sheet.ts';
import type {Row} from '../../sheets/records/row-store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

/** The one column here in which letters are commands. The platforms' own are edited by typing. */
export const STATUS_COLUMN = 'profile-status';

export const isWanted = ({pack, row, binding}: PackRow): boolean => needsValue(pack, row.record, binding.target?.id);
export const isFiring = ({state}: PackRow): boolean => Object.values(state.chips).some(chip => isLive(chip.status));
export function awaitsReview({pack, row, binding, state, stale}: PackRow): boolean {
  const waiting = waitingIn(pack, row.record, binding, state);
  return waiting.stale > 0 || (waiting.pending > 0 && !stale);
}

export const platformsOf = (sheet: OpenSheet, row: Row): PackRow[] =>
  sheet.bundle.packs.map(pack => packRow(sheet, pack, row));

/** The platforms that firing the row would ask about next. Paid steps wait until no free one is left. */
export function nextRound(platforms: readonly PackRow[]): {due: PackRow[]; credits: number} {
  const open = platforms.filter(at => at.next && isWanted(at) && !awaitsReview(at) && !isFiring(at));
  const cost = ({next}: PackRow): number => (next ? stepCredits(next) : 0);
  const free = open.filter(at => cost(at) === 0);
  const due = free.length > 0 ? free : open;
  return {due, credits: due.reduce((sum, at) => sum + cost(at), 0)};
}

/** One key never spends on eight platforms at once: that takes the button which shows the sum. */
export function useFireRow(): (row: Row, maySpend?: boolean) => void {
  const sheet = useSheet();
  const {view} = sheet;
  const {fire, mayWrite} = useRowActions();
  return (row, maySpend = false) => {
    if (!mayWrite()) return;
    const platforms = platformsOf(sheet, row);
    const {due, credits} = nextRound(platforms);
    const unfired = platforms.find(at => isWanted(at) && at.state.runId === null && !isFiring(at));
    view.goTo(row.id, STATUS_COLUMN);
    // With nothing to fire, the usual action says what is in the way, such as a website that is no address.
    if (due.length === 0 && unfired) return fire(unfired);
    if (credits > 0 && !maySpend) tell('Only paid connectors are left. The button in the row shows what they cost.');
    else if (due.length > 0) for (const at of due) fire(at);
    else if (!platforms.some(isFiring))
      tell('Every platform here is settled, waits for review, or has been tried everywhere.');
    view.open.set({recordId: row.id, packKey: (platforms.find(awaitsReview) ?? due[0])?.pack.key});
  };
}

export function ProfileCommands(): null {
  const {view} = useSheet();
  const fireRow = useFireRow();
  const group = 'On a row';
  const move = (by: 1 | -1) => () => stepRow(view, by, STATUS_COLUMN);
  const onRow = (label: string, key: string, run: (row: Row) => void): Command => ({
    label,
    group,
    keys: [key],
    run() {
      const row = view.current();
      if (row) run(row);
      else stepRow(view, 1, STATUS_COLUMN);
    },
  });
  const show = (label: string, key: string, tab: string): Command =>
    onRow(label, key, row => view.open.set({recordId: row.id, packKey: view.open.get()?.packKey, tab}));
  useCommands([
    onRow('Fire the whole row', 'f', row => fireRow(row)),
    show('Preview the request', 'p', 'request'),
    show('Show the receipt', 'r', 'receipt'),
    show('Show the fire history', 'h', 'history'),
    show('Show all fields', 'e', 'fields'),
    {label: 'Next row', group, keys: ['j', 'shift+j'], repeats: true, run: move(1)},
    {label: 'Previous row', group, keys: ['k', 'shift+k'], repeats: true, run: move(-1)},
  ]);
  return null;
}
