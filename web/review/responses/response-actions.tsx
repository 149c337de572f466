import {type ReactNode, useState} from 'react';
import {answersOf, linksIn} from '../../../zero-schema/enrich/prompts/answers.ts';
import {outputColumn} from '../../../zero-schema/enrich/prompts/outputs.ts';
import {FLAGS, type Flag} from '../../../zero-schema/enrich/prompts/tables.ts';
import {checkLinks} from '../../../zero-schema/enrich/prompts/verbs.ts';
import {displaces, type WhenFilled} from '../../../zero-schema/review/responses/accept.ts';
import {acceptResponse, flagResponse} from '../../../zero-schema/review/responses/verbs.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {DecisionButtons, useDecisionKeys} from '../triage/decision-keys.tsx';
import type {Decisions} from '../triage/use-decisions.ts';
import {type Clash, ReplaceDialog} from './replace-dialog.tsx';
import {FLAG_LOOKS, type ShownResponse} from './response.ts';

export type ActionProps = {pack: Pack; response: ShownResponse; onRefire(): void; onDecided(): void};

/** The buttons and keys of the response in hand. */
export function ResponseActions(props: ActionProps & {onEdit(): void}): ReactNode {
  const {pack, response, onRefire, onDecided, onEdit} = props;
  const {sheet, columns, readOnly} = useSheet();
  const {act} = useVerbs();
  const record = useRow(response.recordId)?.record;
  const [asking, setAsking] = useState(false);
  const {id: responseId, item} = response;
  const {outputs = [], answers = {}} = (item && answersOf(item, response.edits)) ?? {};
  const offered = outputs.filter(({name}) => answers[name]);
  const clashes = offered.flatMap((output): Clash[] => {
    const column = outputColumn(pack, output, sheet, columns);
    const text = answers[output.name] ?? '';
    const clashing = record && column && item && displaces(record, column.id, text, item.id);
    return clashing ? [{column: column.name, held: cellText(record, column.id), offered: text}] : [];
  });

  const state = item?.finding?.state ?? 'pending';

  function accept(whenFilled: WhenFilled): void {
    setAsking(false);
    void act(acceptResponse, {responseId, saw: 'pending', whenFilled});
    onDecided();
  }

  function flag(to: Flag | null): void {
    void act(flagResponse, {responseId, saw: to === null ? state : 'pending', flag: to});
    if (to === 'wrong') onDecided();
  }

  const decisions: Decisions = {
    isWaiting: state === 'pending',
    acceptWords: 'Accept',
    accept: () => item && (clashes.length > 0 ? setAsking(true) : accept('refuse')),
    discard: () => item && flag('wrong'),
    reopen: () => flag(null),
  };
  const actions = [
    {label: 'Edit', keys: ['e'], fits: !!item, run: onEdit},
    {label: 'Re-fire', keys: ['f'], fits: true, run: onRefire},
    {label: 'Check links', keys: ['v'], fits: linksIn(answers).length > 0, run: () => act(checkLinks, {responseId})},
  ].filter(({fits}) => fits);
  const flags = FLAGS.map((each, index) => ({
    flag: each,
    label: `Flag: ${FLAG_LOOKS[each].words.toLowerCase()}`,
    keys: [`${index + 1}`],
    run: () => flag(each),
  })).filter(each => item || each.flag.startsWith('needs-'));
  const disabled = readOnly !== null;
  useDecisionKeys(item, decisions, {group: 'Response', priority: 2, disabled, more: [...actions, ...flags]});

  return (
    <fieldset className="stack tight" disabled={disabled} aria-label="Decide">
      <div className="row wrap response-actions">
        {item && <DecisionButtons decisions={decisions} />}
        {actions.map(({label, keys, run}) => (
          <Button key={label} hint={keys[0]?.toUpperCase()} onClick={run}>
            {label}
          </Button>
        ))}
      </div>
      <div className="row wrap response-actions">
        <span className="muted">Flag</span>
        {flags.map(({flag: each, keys, run}) => (
          <Button
            key={each}
            look={response.flag === each ? 'active' : 'quiet'}
            aria-pressed={response.flag === each}
            hint={keys[0]}
            onClick={run}
          >
            {FLAG_LOOKS[each].words}
          </Button>
        ))}
      </div>
      {asking && (
        <ReplaceDialog
          clashes={clashes}
          fillsOthers={offered.length > clashes.length}
          onChoose={accept}
          onClose={() => setAsking(false)}
        />
      )}
    </fieldset>
  );
}
