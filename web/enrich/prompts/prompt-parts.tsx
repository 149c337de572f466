import {ChevronLeft, ChevronRight} from 'lucide-react';
import type {ReactNode} from 'react';
import {Link, useLocation} from 'wouter';
import {figure} from '../../../zero-schema/core/words.ts';
import {ACCEPTED_ITEMS, subjectOf, tokensIn} from '../../../zero-schema/enrich/fires/templates.ts';
import {isPromptPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {type Part, templateParts} from '../../../zero-schema/enrich/prompts/template-parts.ts';
import {readAcceptedItems} from '../../../zero-schema/enrich/prompts/verbs.ts';
import {DEFAULT_PACK} from '../../../zero-schema/packs.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import type {Row} from '../../sheets/records/row-store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {type StepScreen, useStepLink} from '../../sheets/records/step-link.ts';
import {type Stepper, useModels, usePromptPack} from './use-prompt.ts';

/** The toolbar of a prompt's screens. */
export function PromptBar({screen, children}: {screen: StepScreen; children?: ReactNode}): ReactNode {
  const {packs} = useSheet();
  const [, navigate] = useLocation();
  const linkTo = useStepLink();
  const pack = usePromptPack();
  const {lacking} = useModels();
  return (
    <>
      <div className="bar toolbar prompt-bar">
        <select
          className="input"
          aria-label="Saved prompts"
          value={pack?.key ?? ''}
          onChange={({target: {value}}) => navigate(value ? linkTo(screen, value) : linkTo('compose', null))}
        >
          {packs.filter(isPromptPack).map(({key, name}) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
          <option value="">New prompt…</option>
        </select>
        {children}
        <Link className="button toolbar-end" href={linkTo('')}>
          Show the grid
        </Link>
      </div>
      {lacking && <NoModel />}
    </>
  );
}

export const NoModel = (): ReactNode => (
  <div className="banner warn" role="status">
    <p className="grow">
      <strong>No model is set up</strong>, so prompts can be written but not fired. An owner can add Anthropic or any
      OpenAI-compatible server. For a free, local one, run Ollama and start Winnow with{' '}
      <code>WINNOW_ALLOW_HOSTS=127.0.0.1:11434</code>.
    </p>
    <Link className="button" href="/models">
      Add a model
    </Link>
  </div>
);

export function RowStepper({stepper: {row, index, count, moveTo}}: {stepper: Stepper}): ReactNode {
  const {sheet} = useSheet();
  const group = 'Prompt';
  useCommands([
    {label: 'Next row', group, keys: ['j', 'arrowright'], repeats: true, run: () => moveTo(index + 1)},
    {label: 'Previous row', group, keys: ['k', 'arrowleft'], repeats: true, run: () => moveTo(index - 1)},
  ]);
  return (
    <div className="row">
      <h2 className="grow clip">{row ? recordName(sheet, row.record) : 'No record is in view'}</h2>
      <span className="muted">
        Row {figure(Math.min(index + 1, count))} of {figure(count)}
      </span>
      <Button aria-label="Previous row" hint="K" disabled={index === 0} onClick={() => moveTo(index - 1)}>
        <ChevronLeft size={14} />
      </Button>
      <Button aria-label="Next row" hint="J" disabled={index >= count - 1} onClick={() => moveTo(index + 1)}>
        <ChevronRight size={14} />
      </Button>
    </div>
  );
}

export function useFilled(template: string, row: Row | undefined): Part[] {
  const {sheet, columns} = useSheet();
  const pack = usePromptPack() ?? DEFAULT_PACK;
  const readsItems = tokensIn(template).some(token => token.toLowerCase() === ACCEPTED_ITEMS);
  const {result, loading} = useRead(
    readAcceptedItems,
    row && readsItems ? {recordId: row.id} : null,
    row?.record.cells,
  );
  if (!row) return [];
  const subject = subjectOf(row.record, bindPack(pack, sheet, columns), columns);
  return templateParts(template, {...subject, accepted: loading ? undefined : result?.text});
}

export function FilledPrompt({parts}: {parts: readonly Part[]}): ReactNode {
  return (
    <p className="prompt-text">
      {parts.map(({at, text, token, unbound}) =>
        token === undefined ? (
          text
        ) : (
          <mark key={at} className={unbound ? 'unbound' : text ? undefined : 'empty'} title={`{{${token}}}`}>
            {unbound ? `[no column called ${token}]` : text || `[${token} is empty]`}
          </mark>
        ),
      )}
    </p>
  );
}
