import {type ReactNode, useState} from 'react';
import {Link} from 'wouter';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {countWords} from '../../../zero-schema/enrich/batches/batch.ts';
import {startFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {dollars} from '../../../zero-schema/enrich/prompts/models.ts';
import {stepIdOf} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {FLAGS, type Flag} from '../../../zero-schema/enrich/prompts/tables.ts';
import {acceptResponses} from '../../../zero-schema/review/responses/verbs.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {FoldedStep} from '../../enrich/flow/folded-step.tsx';
import {PromptBar} from '../../enrich/prompts/prompt-parts.tsx';
import {usePromptPack} from '../../enrich/prompts/use-prompt.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {useStepLink} from '../../sheets/records/step-link.ts';
import {FLAG_LOOKS, type ShownResponse} from './response.ts';
import {ResponseCard} from './response-card.tsx';
import {ResponseDetails} from './response-details.tsx';
import {type Responses, useResponses} from './use-responses.ts';

const MOST_AT_ONCE = 200;

const isAcceptable = ({item, flag}: ShownResponse): boolean =>
  item?.finding?.state === 'pending' && (flag === null || flag === 'good');

function Summary({
  responses: {list, fire, hasRefires, showMore},
  showAll,
}: {
  responses: Responses;
  showAll: boolean;
}): ReactNode {
  const nameOf = useNameOf();
  const cost = list.reduce((sum, {usage}) => sum + (usage?.cost ?? 0), 0);
  const tokens = list.reduce((sum, {usage}) => sum + (usage ? usage.tokens.input + usage.tokens.output : 0), 0);
  return (
    <output className="muted clip" aria-label="Responses shown">
      {showMore && 'First '}
      {counted(list.length, 'response')} · {figure(tokens)} tokens · {dollars(cost)}
      {fire && !showAll && !hasRefires && (
        <span title={countWords(fire)}>
          {' '}
          · fired by {nameOf(fire.startedBy)}, <Ago time={fire.createdAt} />
        </span>
      )}
    </output>
  );
}

function NoResponses({responses: {fire, loading}, flag}: {responses: Responses; flag: Flag | null}): ReactNode {
  const linkTo = useStepLink();
  if (fire?.status === 'running' && !flag) return <p className="centred muted">Waiting for the model…</p>;
  if (loading) return <p className="centred muted">Loading the responses…</p>;
  const title = flag
    ? 'No response has this flag'
    : fire
      ? 'This fire brought no response'
      : 'This prompt has not been fired here';
  return (
    <div className="centred">
      <h2>{title}</h2>
      <p className="muted">Fire one row first. Its answer appears here, to edit, flag or accept.</p>
      <Link className="button primary" href={linkTo('request')}>
        Review the request
      </Link>
    </div>
  );
}

function ResponseReview({pack}: {pack: Pack}): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const [showAll, setShowAll] = useState(false);
  const [flag, setFlag] = useState<Flag | null>(null);
  const responses = useResponses(pack.key, showAll, flag);
  const {list, showMore} = responses;
  const [held, hold] = useState<ShownResponse>();
  const selected =
    list.find(({id}) => id === held?.id) ?? list.find(({recordId}) => recordId === held?.recordId) ?? list[0];
  // Responses that arrive later may stand above the first, and must not take the selection from it.
  if (selected && selected.id !== held?.id) hold(selected);
  const row = useRow(selected?.recordId);

  function move(by: number): void {
    const to = list.findIndex(({id}) => id === selected?.id) + by;
    if (list[to]) hold(list[to]);
    if (to >= list.length - 5) showMore?.();
  }
  function refire({recordId}: ShownResponse): void {
    responses.holdScope();
    void act(startFire, {recordId, packKey: pack.key, stepId: stepIdOf(pack)});
  }
  const responseIds = list
    .filter(isAcceptable)
    .map(({id}) => id)
    .slice(0, MOST_AT_ONCE);
  const cannotAccept = readOnly !== null || responseIds.length === 0;
  async function acceptShown(): Promise<void> {
    const result = await act(acceptResponses, {responseIds});
    if (result) tell(`Accepted ${counted(result.accepted, 'response')} into empty cells. One undo takes them back.`);
  }
  const group = 'Response';
  useCommands([
    {label: 'Next response', group, keys: ['j', 'arrowdown'], repeats: true, run: () => move(1)},
    {label: 'Previous response', group, keys: ['k', 'arrowup'], repeats: true, run: () => move(-1)},
    {
      label: showAll ? 'Show only this fire' : 'Show all responses',
      group,
      keys: ['s'],
      run: () => setShowAll(!showAll),
    },
    {label: 'Accept the pending responses into empty cells', group, disabled: cannotAccept, run: acceptShown},
  ]);

  return (
    <>
      <PromptBar screen="responses">
        <fieldset className="segments" aria-label="Fires">
          <button type="button" aria-pressed={!showAll} onClick={() => setShowAll(false)}>
            This fire
          </button>
          <button type="button" aria-pressed={showAll} onClick={() => setShowAll(true)}>
            Show all <kbd aria-hidden>S</kbd>
          </button>
        </fieldset>
        <select
          className="input"
          aria-label="Flag"
          value={flag ?? ''}
          onChange={({target}) => setFlag(FLAGS.find(each => each === target.value) ?? null)}
        >
          <option value="">Any flag</option>
          {FLAGS.map(each => (
            <option key={each} value={each}>
              {FLAG_LOOKS[each].words}
            </option>
          ))}
        </select>
        <Button disabled={cannotAccept} title="Unflagged and good ones, into empty cells only" onClick={acceptShown}>
          Accept {figure(responseIds.length)} pending
        </Button>
        <Summary responses={responses} showAll={showAll} />
      </PromptBar>
      {list.length === 0 ? (
        <NoResponses responses={responses} flag={flag} />
      ) : (
        <div className="step-panes">
          <section className="step-pane stack tight" aria-label="Responses">
            {list.map(response => (
              <ResponseCard
                key={response.id}
                pack={pack}
                response={response}
                selected={response === selected}
                onSelect={() => hold(response)}
                onRefire={() => refire(response)}
                onDecided={() => move(1)}
              />
            ))}
            {showMore && <Button onClick={showMore}>Show more</Button>}
            <p className="muted">
              <kbd>J</kbd> <kbd>K</kbd> move between responses
            </p>
          </section>
          <div className="step-pane stack">{row && <ResponseDetails pack={pack} row={row} response={selected} />}</div>
        </div>
      )}
    </>
  );
}

export function ResponsesPage(): ReactNode {
  const pack = usePromptPack();
  return pack ? <ResponseReview key={pack.key} pack={pack} /> : <FoldedStep screen="responses" />;
}
