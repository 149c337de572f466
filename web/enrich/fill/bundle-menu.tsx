import {X} from 'lucide-react';
import type {ReactNode} from 'react';
import {useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import type {FillOffers} from '../../../zero-schema/enrich/fill/offer.ts';
import {deleteBundle, saveBundle} from '../../../zero-schema/enrich/fill/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {Popover} from '../../core/widgets/popover.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import type {Choices} from './use-choices.ts';

type BundleMenuProps = {bundles: FillOffers['bundles']; choices: Choices; onChanged(): void};

export function BundleMenu({bundles, choices, onChanged}: BundleMenuProps): ReactNode {
  const {call} = useVerbs();
  const {problem, attempt} = useTask();
  const [isOpen, setOpen] = useState(false);
  const [name, setName] = useState('');
  const packKeys = choices.chosen.map(({pack}) => pack.key);
  async function save(): Promise<void> {
    await call(saveBundle, {name, packKeys});
    setName('');
    onChanged();
  }
  return (
    <Popover
      label="Saved choices"
      open={isOpen}
      onOpenChange={setOpen}
      trigger={<Button look="quiet">Saved choices</Button>}
    >
      {bundles.length > 0 && (
        <ul>
          {bundles.map(bundle => (
            <li key={bundle.key} className="row">
              <button
                type="button"
                className="link clip"
                onClick={() => {
                  choices.chooseOnly(bundle.packKeys);
                  setOpen(false);
                }}
              >
                {bundle.name}
              </button>
              <span className="muted grow">{counted(bundle.packKeys.length, 'column')}</span>
              <Button
                look="quiet"
                aria-label={`Delete ${bundle.name}`}
                onClick={() => attempt(() => call(deleteBundle, {bundleKey: bundle.key}).then(onChanged))}
              >
                <X size={14} />
              </Button>
            </li>
          ))}
        </ul>
      )}
      <form
        className="row"
        onSubmit={event => {
          event.preventDefault();
          void attempt(save);
        }}
      >
        <input
          className="input grow"
          aria-label="Name for this choice"
          placeholder="Name this choice, for any sheet"
          value={name}
          onChange={event => setName(event.target.value)}
        />
        <Button type="submit" disabled={!name.trim() || packKeys.length === 0}>
          Save
        </Button>
      </form>
      <Problem>{problem}</Problem>
    </Popover>
  );
}
