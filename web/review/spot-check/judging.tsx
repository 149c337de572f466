import './spot-check.css';
import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useEffect, useRef} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {entriesOf} from '../../../zero-schema/review/triage/items.ts';
import {accept, discard} from '../../../zero-schema/review/triage/verbs.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button, once} from '../../core/widgets/button.tsx';
import {openOutside} from '../../core/widgets/outside-link.tsx';
import {columnName} from '../../sheets/filters/condition-words.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {JudgedValue} from '../triage/judged-value.tsx';

type JudgingProps = {
  itemIds: string[];
  itemId: string;
  /** Null is no verdict. Undefined takes one back, because it could not be saved. */
  onVerdict(itemId: string, isRight: boolean | null | undefined): void;
};

/** One value of the sample. Right makes it this person's, and wrong discards it. */
export function Judging({itemIds, itemId, onVerdict}: JudgingProps): ReactNode {
  const {sheet, columns} = useSheet();
  const {act} = useVerbs();
  const frame = useRef<HTMLElement>(null);
  const item = entriesOf(useQuery(queries.queue.items({itemIds}))[0]).find(({id}) => id === itemId);
  const record = useRow(item?.recordId)?.record;
  const isOpen = item?.finding.state === 'canonical' && item.finding.rule !== null;
  useEffect(() => frame.current?.focus(), [itemId]);

  async function judge(isRight: boolean): Promise<void> {
    if (!isOpen) return;
    // To the verbs a rule's decision is nobody's, so saying "pending" refuses only over a colleague's.
    const aim = {itemId, saw: 'pending' as const};
    const columnId = item.finding.columnId ?? undefined;
    onVerdict(itemId, isRight);
    const saved = await (isRight ? act(accept, {...aim, columnId, evenIfStale: true}) : act(discard, aim));
    if (saved === undefined) onVerdict(itemId, undefined);
  }
  const [right, wrong, skip] = [() => judge(true), () => judge(false), () => onVerdict(itemId, null)];
  const group = 'Spot-check';
  useCommands(
    [
      {label: 'Right', group, keys: ['a'], run: right},
      {label: 'Wrong', group, keys: ['x'], run: wrong},
      {label: 'Cannot tell', group, keys: ['j'], run: skip},
      {label: 'Open the page', group, keys: ['o'], run: () => item?.url && openOutside(item.url)},
    ],
    {within: frame},
  );

  return (
    <section className="stack spot-check" aria-label="Value to check" tabIndex={-1} ref={frame}>
      <p className="row">
        <span className="grow clip">
          {record && (
            <>
              <strong>{recordName(sheet, record)}</strong>{' '}
              <span className="muted">{shortUrl(cellText(record, sheet.websiteColumnId))}</span>
            </>
          )}
        </span>
        <span className="muted">
          {itemIds.indexOf(itemId) + 1} of {itemIds.length}
        </span>
      </p>
      <div className="card padded stack tight spot-check-value">
        {item?.finding.columnId && <h3>{columnName(columns, item.finding.columnId)}</h3>}
        {item ? <JudgedValue item={item} /> : <p className="muted">Loading…</p>}
      </div>
      {item && !isOpen && <p className="muted">Somebody has dealt with this one since it was drawn.</p>}
      <div className="row">
        <Button look="primary" hint="A" disabled={!isOpen} onClick={once(right)}>
          Right
        </Button>
        <Button hint="X" disabled={!isOpen} onClick={once(wrong)}>
          Wrong
        </Button>
        <Button look="quiet" hint="J" onClick={once(skip)}>
          Skip
        </Button>
      </div>
    </section>
  );
}
