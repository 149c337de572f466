import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {Link, Redirect, useLocation} from 'wouter';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {ShownRequest} from '../../../zero-schema/enrich/fires/receipt.ts';
import {previewFire, startFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {costOf, dollars, estimateTokens, type PricedModel} from '../../../zero-schema/enrich/prompts/models.ts';
import {
  MOST_TOKENS,
  type Prompt,
  promptOfPack,
  stepIdOf,
  versionOf,
} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {savePrompt} from '../../../zero-schema/enrich/prompts/verbs.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Problem, SelectField, TextField} from '../../core/widgets/field.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useStepLink} from '../../sheets/records/step-link.ts';
import {BulkDialog} from '../batches/bulk-dialog.tsx';
import {useGate} from '../batches/use-batches.ts';
import {Pairs} from '../fires/request-text.tsx';
import {FoldedStep} from '../flow/folded-step.tsx';
import {drafts} from './drafts.ts';
import {FilledPrompt, PromptBar, RowStepper, useFilled} from './prompt-parts.tsx';
import {useModels, usePromptPack, useStepper} from './use-prompt.ts';

/** A change here is the prompt's next version, so the grid, a batch and a colleague all send the same. */
function ModelFields({pack}: {pack: Pack}): ReactNode {
  const {readOnly} = useSheet();
  const {models} = useModels();
  const {act} = useVerbs();
  const prompt = promptOfPack(pack);
  const save = (fields: Partial<Prompt>) => act(savePrompt, {packKey: pack.key, prompt: {...prompt, ...fields}});
  const ids = [...new Set([...models.map(({id}) => id), prompt.model ?? []].flat())];
  const usual = {value: '', label: models[0] ? `Default (${models[0].id})` : 'None set up'};
  return (
    <fieldset className="step-fields" disabled={readOnly !== null}>
      <SelectField
        label="Model"
        value={prompt.model ?? ''}
        options={[usual, ...ids.map(id => ({value: id, label: id}))]}
        onChange={id => save({model: id || undefined})}
      />
      <TextField
        key={prompt.maxTokens}
        label="Token limit"
        type="number"
        required
        min={1}
        max={MOST_TOKENS}
        defaultValue={prompt.maxTokens}
        onKeyDown={event => event.key === 'Enter' && event.currentTarget.blur()}
        onBlur={({target}) =>
          target.reportValidity() &&
          target.valueAsNumber !== prompt.maxTokens &&
          save({maxTokens: target.valueAsNumber})
        }
      />
    </fieldset>
  );
}

function Estimate(props: {body: string; model: PricedModel; output: number; rows: number}): ReactNode {
  const {body, model, output, rows} = props;
  const input = estimateTokens(body);
  const most = costOf({input, output}, model);
  const least = costOf({input, output: 0}, model);
  const range = (count: number): string =>
    most === 0
      ? 'free, by the prices on the Models page'
      : `about ${dollars(least * count)} to ${dollars(most * count)}`;
  return (
    <Pairs
      pairs={[
        ['Tokens', `about ${figure(input)} in, at most ${figure(output)} out`],
        ['This row', `${range(1)}, and 1 credit`],
        [`${counted(rows, 'row')} like it`, range(rows)],
      ]}
    />
  );
}

function ExactRequest({request}: {request: ShownRequest}): ReactNode {
  return (
    <div className="card padded wire stack tight">
      <strong>
        {request.method} {request.url}
      </strong>
      <Pairs pairs={Object.entries(request.headers)} />
      <pre className="raw" data-testid="request-body">
        {JSON.stringify(JSON.parse(request.body ?? 'null'), null, 2)}
      </pre>
    </div>
  );
}

function RequestReview({pack}: {pack: Pack}): ReactNode {
  const {sheet, readOnly, setup, columns} = useSheet();
  const [, navigate] = useLocation();
  const linkTo = useStepLink();
  const {act} = useVerbs();
  const gate = useGate();
  const {models, lacking} = useModels();
  const stepper = useStepper();
  const {row} = stepper;
  const prompt = promptOfPack(pack);
  const parts = useFilled(prompt.template, row);
  const aim = row && {recordId: row.id, packKey: pack.key, stepId: stepIdOf(pack)};
  const inputs = [row?.record.cells, pack, models, setup.accounts, columns];
  const {result: preview, problem, loading} = useRead(previewFire, aim ?? null, inputs);
  const model = prompt.model ? models.find(({id}) => id === prompt.model) : models[0];
  const [last] = useQuery(queries.prompts.lastFire({sheetId: sheet.id, packKey: pack.key, mine: true}));
  const [asking, setAsking] = useState(false);
  const [askedAfter, setAskedAfter] = useState<{lastId?: string}>();
  function fireSet(): void {
    setAskedAfter({lastId: last?.id});
    setAsking(true);
  }
  const hasDraft = useStore(drafts)[pack.key] !== undefined;

  const blocked = readOnly !== null || loading || !preview?.request || preview.problem !== null;
  async function fireRow(): Promise<void> {
    if (aim && (await act(startFire, aim))) navigate(linkTo('responses'));
  }
  useCommands([
    {label: 'Fire this row', group: 'Prompt', keys: ['f'], disabled: blocked, run: fireRow},
    {label: 'Fire the set…', group: 'Prompt', keys: ['shift+f'], disabled: !model, run: fireSet},
  ]);

  // The dialog has started a batch, whose responses are the next step.
  if (askedAfter && last && last.id !== askedAfter.lastId) return <Redirect href={linkTo('responses')} />;
  return (
    <>
      <PromptBar screen="request">
        <Chip>Version {versionOf(pack)}</Chip>
        {hasDraft && <Link href={linkTo('compose')}>Your unsaved changes are not in this request</Link>}
      </PromptBar>
      <div className="step-panes">
        <div className="step-pane stack">
          <RowStepper stepper={stepper} />
          <div className="card padded">
            {row ? (
              <FilledPrompt parts={parts} />
            ) : (
              <Link href={linkTo('request', pack.key, [])}>Clear the filter</Link>
            )}
          </div>
          <p className="muted">
            Fills {prompt.outputs.map(({name}) => name).join(', ')}.{' '}
            <Link href={linkTo('compose')}>Edit the prompt</Link>
          </p>
          <ModelFields pack={pack} />
          {model && preview?.request?.body && (
            <Estimate body={preview.request.body} model={model} output={prompt.maxTokens} rows={stepper.count} />
          )}
          <Problem>{problem ?? (lacking ? null : preview?.problem)}</Problem>
          <div className="row">
            <Button look="primary" hint="F" disabled={blocked} onClick={fireRow}>
              Fire this row
            </Button>
            <Button hint="Shift F" disabled={readOnly !== null || !model} onClick={fireSet}>
              Fire the set…
            </Button>
          </div>
          <p className="muted">{readOnly ?? gate}</p>
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
        <section className="step-pane stack" aria-label="Exact request" aria-busy={loading} tabIndex={0}>
          <h2>Exactly what will be sent</h2>
          {row && preview?.request ? (
            <ExactRequest request={preview.request} />
          ) : (
            <p className="muted">{loading ? 'Building the request…' : 'Nothing can be sent yet.'}</p>
          )}
        </section>
      </div>
      {asking && <BulkDialog onClose={() => setAsking(false)} />}
    </>
  );
}

export function RequestPage(): ReactNode {
  const pack = usePromptPack();
  return pack ? <RequestReview pack={pack} /> : <FoldedStep screen="request" />;
}
