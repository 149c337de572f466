import {ChevronDown} from 'lucide-react';
import {type ReactNode, useState} from 'react';
import * as v from 'valibot';
import {counted} from '../../../zero-schema/core/words.ts';
import {BulkRule, outcomeOf, touchedBy} from '../../../zero-schema/review/triage/bulk.ts';
import {type Entry, isPending} from '../../../zero-schema/review/triage/items.ts';
import {decideInBulk} from '../../../zero-schema/review/triage/verbs.ts';
import type {Order} from '../../../zero-schema/review/triage/views.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Confirm} from '../../core/widgets/confirm.tsx';
import {Problem, SelectField, TextField} from '../../core/widgets/field.tsx';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useDestinations} from '../triage/decision-dialog.tsx';
import {Scores} from '../triage/review-line.tsx';
import {typeWords} from './category.ts';

type Kind = BulkRule['kind'];
type Props = {runId: string; pack: Pack; entries: readonly Entry[]};

const ACTIONS: [Kind, string][] = [
  ['type', 'Accept all of a type'],
  ['top', 'Accept the top few'],
  ['below-confidence', 'Discard below a confidence'],
  ['below-relevance', 'Discard below a relevance'],
];

const ORDERS = [
  {value: 'most_relevant', label: 'Most relevant'},
  {value: 'most_recent', label: 'Most recent'},
  {value: 'best', label: 'Relevant and recent'},
] as const;

const CONTEXT = 'context';
const VERB_WORDS = {canonical: 'Accept', context: 'Keep', discarded: 'Discard'};

function BulkDialog({
  kind,
  title,
  runId,
  pack,
  entries,
  onClose,
}: Props & {kind: Kind; title: string; onClose(): void}): ReactNode {
  const {act} = useVerbs();
  const types = [...new Set(entries.filter(isPending).flatMap(item => item.contentType ?? []))];
  const destinations = [...useDestinations(pack), {value: CONTEXT, label: 'Context, outside the columns'}];
  const [contentType, setContentType] = useState(types[0] ?? '');
  const [figure, setFigure] = useState(kind === 'top' ? '5' : '50');
  const [order, setOrder] = useState<Order>('most_relevant');
  const [into, setInto] = useState(destinations[0]?.value ?? CONTEXT);

  const number = Number.parseFloat(figure);
  const as = into === CONTEXT ? 'context' : 'canonical';
  const parsed = v.safeParse(BulkRule, {kind, contentType, count: number, threshold: number, order, as});
  const rule = parsed.success ? parsed.output : undefined;
  const touched = rule ? touchedBy(rule, entries) : [];
  const columnId = as === 'canonical' ? into : undefined;
  return (
    <Confirm
      title={title}
      action={rule ? `${VERB_WORDS[outcomeOf(rule)]} ${counted(touched.length, 'item')}` : 'Apply'}
      disabled={touched.length === 0}
      onConfirm={() => rule && act(decideInBulk, {runId, rule, columnId, itemIds: touched.map(({id}) => id)})}
      onClose={onClose}
    >
      <div className="row wrap">
        {kind === 'type' ? (
          <SelectField
            label="Type"
            value={contentType}
            options={types.map(value => ({value, label: typeWords(value)}))}
            onChange={setContentType}
          />
        ) : (
          <TextField
            label={kind === 'top' ? 'How many' : 'Below'}
            type="number"
            style={{width: 80}}
            value={figure}
            onChange={event => setFigure(event.target.value)}
          />
        )}
        {kind === 'top' && <SelectField label="By" value={order} options={ORDERS} onChange={setOrder} />}
        {(kind === 'type' || kind === 'top') && (
          <SelectField label="Into" value={into} options={destinations} onChange={setInto} />
        )}
      </div>
      <Problem>
        {!rule && kind !== 'type' && `Give a ${kind === 'top' ? 'whole number from 1 up' : 'number from 0 to 100'}.`}
      </Problem>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <ul className="card pulse-touched" aria-label="Items that it will touch" tabIndex={0}>
        {touched.map(item => (
          <li key={item.id} className="row">
            <Scores item={item} />
            <span className="clip">{item.title}</span>
          </li>
        ))}
      </ul>
      <p className="muted">Only pending items are touched. One undo takes it all back.</p>
    </Confirm>
  );
}

export function BulkMenu(props: Props): ReactNode {
  const disabled = useSheet().readOnly !== null || !props.entries.some(isPending);
  const [chosen, choose] = useState<[Kind, string]>();
  useCommands(
    ACTIONS.map(action => ({label: `${action[1]}…`, group: 'In an open row', disabled, run: () => choose(action)})),
  );
  const trigger = (
    <Button disabled={disabled}>
      Bulk <ChevronDown size={14} />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        {ACTIONS.map(action => (
          <MenuItem key={action[0]} onSelect={() => choose(action)}>
            {action[1]}…
          </MenuItem>
        ))}
      </Menu>
      {chosen && <BulkDialog {...props} kind={chosen[0]} title={chosen[1]} onClose={() => choose(undefined)} />}
    </>
  );
}
