import {type ReactNode, useRef} from 'react';
import {useLocation} from 'wouter';
import {DEFAULT_MAX_TOKENS, promptOfPack, versionOf} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {archivePrompt, savePrompt} from '../../../zero-schema/enrich/prompts/verbs.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {keyWords} from '../../core/commands/keys.ts';
import {ApiError} from '../../core/sync/api.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Problem, TextField} from '../../core/widgets/field.tsx';
import {MenuItem} from '../../core/widgets/menu.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useStepLink} from '../../sheets/records/step-link.ts';
import {type Draft, draftOf, drafts, keepDraft, newOutput, promptOfDraft} from './drafts.ts';
import {OutputFields} from './output-fields.tsx';
import {FilledPrompt, PromptBar, RowStepper, useFilled} from './prompt-parts.tsx';
import {PromptVersions} from './prompt-versions.tsx';
import {TemplateField} from './template-field.tsx';
import {usePromptPack, useStepper} from './use-prompt.ts';

const BLANK: Draft = {name: '', template: '', outputs: [newOutput()], maxTokens: DEFAULT_MAX_TOKENS};

export function ComposeMenuItems(): ReactNode {
  const [, navigate] = useLocation();
  const linkTo = useStepLink();
  const pack = usePromptPack();
  return (
    <>
      {pack && <MenuItem onSelect={() => navigate(linkTo('compose'))}>Edit this prompt…</MenuItem>}
      <MenuItem onSelect={() => navigate(linkTo('compose', null))}>New prompt…</MenuItem>
    </>
  );
}

function Composer({pack}: {pack: Pack | undefined}): ReactNode {
  const {sheet, readOnly} = useSheet();
  const [, navigate] = useLocation();
  const linkTo = useStepLink();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const form = useRef<HTMLFormElement>(null);
  const draftKey = pack?.key ?? 'new';
  const unsaved = useStore(drafts)[draftKey];
  const draft = unsaved ?? (pack ? draftOf(promptOfPack(pack), versionOf(pack)) : BLANK);
  const change = (fields: Partial<Draft>): void => keepDraft(draftKey, {...draft, ...fields});
  const stepper = useStepper();
  const parts = useFilled(draft.template, stepper.row);
  const unbound = [...new Set(parts.filter(part => part.unbound).map(({token}) => `“${token}”`))];
  const off = busy || readOnly !== null;

  async function store(next: 'compose' | 'request'): Promise<void> {
    const saving = {sheetId: sheet.id, packKey: pack?.key, prompt: promptOfDraft(draft), after: draft.after};
    const {packKey, version} = await call(savePrompt, saving).catch(error => {
      if (error instanceof ApiError && error.code === 'conflict') change({after: undefined});
      throw error;
    });
    keepDraft(draftKey, undefined);
    tell(`Saved version ${version} of ${draft.name}.`);
    navigate(linkTo(next, packKey));
  }
  const save = (next: 'compose' | 'request'): unknown => form.current?.reportValidity() && attempt(() => store(next));

  function copy(): void {
    keepDraft('new', {...draft, name: `${draft.name} (copy)`, after: undefined});
    navigate(linkTo('compose', null));
  }
  async function archive(packKey: string): Promise<void> {
    await call(archivePrompt, {packKey});
    tell(`Archived ${draft.name}. Its text is here as a new prompt, should you want it back.`);
    keepDraft(draftKey, undefined);
    keepDraft('new', {...draft, after: undefined});
    navigate(linkTo('compose', null));
  }
  const always = {group: 'Prompt', inText: true, disabled: off};
  useCommands([
    {...always, label: 'Save the prompt', keys: ['mod+s'], run: () => save('compose')},
    {...always, label: 'Save and review the request', keys: ['mod+enter'], run: () => save('request')},
  ]);

  return (
    <>
      <PromptBar screen="compose">
        {pack && <Chip>Version {versionOf(pack)}</Chip>}
        {unsaved && <Chip tone="amber">Not saved</Chip>}
        {unsaved && <Button onClick={() => keepDraft(draftKey, undefined)}>Discard changes</Button>}
        {pack && (
          <>
            <Button disabled={off} onClick={copy}>
              Copy
            </Button>
            <Button disabled={off} onClick={() => attempt(() => archive(pack.key))}>
              Archive
            </Button>
          </>
        )}
      </PromptBar>
      <div className="step-panes">
        <form ref={form} className="step-pane stack" aria-label="Prompt" onSubmit={event => event.preventDefault()}>
          <TextField
            label="Prompt name"
            required
            value={draft.name}
            onChange={event => change({name: event.target.value})}
          />
          <TemplateField value={draft.template} onChange={template => change({template})} />
          <Problem>
            {unbound.length > 0 &&
              `No column is called ${unbound.join(' or ')}, so this cannot be fired on this sheet.`}
          </Problem>
          <OutputFields outputs={draft.outputs} onChange={outputs => change({outputs})} />
          <Problem>{problem}</Problem>
          <div className="row end">
            <span className="muted grow">{readOnly}</span>
            <Button disabled={off} hint={keyWords('mod+s')} onClick={() => save('compose')}>
              Save
            </Button>
            <Button look="primary" disabled={off} hint={keyWords('mod+enter')} onClick={() => save('request')}>
              Save and review the request
            </Button>
          </div>
        </form>
        <div className="step-pane stack">
          <RowStepper stepper={stepper} />
          <div className="card padded">
            {draft.template ? (
              <FilledPrompt parts={parts} />
            ) : (
              <p className="muted">
                The prompt appears here as you write it, filled in from this record. {`{{accepted items}}`} lists the
                links and articles that have been accepted for it.
              </p>
            )}
          </div>
          {pack && <PromptVersions packKey={pack.key} onUse={prompt => change(draftOf(prompt, versionOf(pack)))} />}
        </div>
      </div>
    </>
  );
}

export function ComposePage(): ReactNode {
  const pack = usePromptPack();
  return <Composer key={pack?.key} pack={pack} />;
}
