import './packs.css';
import {type ReactNode, useState} from 'react';
import {deletePack, resetPack, storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {builtInPack} from '../../../zero-schema/packs.ts';
import {bundleKeyOf, type Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useChooseBundle} from '../../sheets/records/pack-menu.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {ChainEditor} from './chain-editor.tsx';
import {copyOf} from './drafts.ts';
import {PackFields} from './pack-fields.tsx';
import {RowPreviews} from './row-previews.tsx';

export function PackEditor({start, onClose}: {start: Pack; onClose(): void}): ReactNode {
  const {sheet, packs, bundle, readOnly} = useSheet();
  const chooseBundle = useChooseBundle();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [base, setBase] = useState(start);
  const [draft, setDraft] = useState(start);
  const [chosenId, setChosenId] = useState<string>();
  const [leaving, setLeaving] = useState(false);
  const step =
    draft.steps.find(({id}) => id === chosenId) ?? draft.steps.find(({params}) => params.query) ?? draft.steps[0];
  const saved = packs.find(({key}) => key === draft.key);
  const original = builtInPack(draft.key);
  const isChanged = draft !== base;
  const off = busy || readOnly !== null;
  const aim = {packKey: draft.key, sheetId: sheet.id};

  function edit(pack: Pack): void {
    setBase(pack);
    setDraft(pack);
  }
  function change(pack: Pack): void {
    setChosenId(step?.id);
    setDraft(pack);
    setLeaving(false);
  }
  const finish = (work: () => Promise<unknown>, done: string): Promise<void> =>
    attempt(async () => {
      await work();
      tell(`${done} Ctrl Z takes it back.`);
      onClose();
    });
  async function save(): Promise<void> {
    await call(storePack, {pack: draft, sheetId: sheet.id});
    if (bundleKeyOf(draft) !== bundle.key) chooseBundle(bundleKeyOf(draft));
  }

  return (
    <Dialog
      title={saved ? `Edit ${base.name}` : 'New pack'}
      width={1240}
      onClose={() => (isChanged && !leaving ? setLeaving(true) : onClose())}
    >
      <div className="pack-editor">
        <div className="stack">
          {draft.bundle && (
            <fieldset className="segments" aria-label={`Packs of ${bundle.name}`} disabled={isChanged}>
              {bundle.packs.map(pack => (
                <button key={pack.key} type="button" aria-pressed={pack.key === draft.key} onClick={() => edit(pack)}>
                  {pack.name}
                </button>
              ))}
            </fieldset>
          )}
          <PackFields draft={draft} saved={saved} onChange={change} />
          <ChainEditor draft={draft} stepId={step?.id ?? ''} onChange={change} onSelect={setChosenId} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
        <section className="stack tight" aria-label="What it would send" tabIndex={0}>
          {step && <RowPreviews pack={draft} stepId={step.id} />}
        </section>
      </div>
      <div className="row">
        {saved && (
          <Button disabled={off} onClick={() => setDraft(copyOf(draft))}>
            Make a copy
          </Button>
        )}
        {original && saved !== original && (
          <Button disabled={off} onClick={() => finish(() => call(resetPack, aim), `Reset ${original.name}.`)}>
            Reset to built-in
          </Button>
        )}
        {saved && !original && (
          <Button
            disabled={off}
            onClick={() => finish(() => call(deletePack, aim), `Deleted ${saved.name}. Its column stays.`)}
          >
            Delete
          </Button>
        )}
        <div className="grow">
          <Problem>{leaving ? 'Your changes are not saved. Close again to drop them.' : (problem ?? readOnly)}</Problem>
        </div>
        <span className="muted">Packs are shared by the whole workspace.</span>
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" disabled={off} onClick={() => finish(save, `Saved ${draft.name}.`)}>
          Save
        </Button>
      </div>
    </Dialog>
  );
}
