import {type ReactNode, useState} from 'react';
import {allSections, NO_SECTION, rankedIn, sectionsLackingSources} from '../../zero-schema/sources/ranking.ts';
import {inCorpus, splitSections} from '../../zero-schema/sources/source.ts';
import {configurePool} from '../../zero-schema/sources/verbs.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Button} from '../core/widgets/button.tsx';
import {Chip} from '../core/widgets/chip.tsx';
import {SelectField} from '../core/widgets/field.tsx';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {NotesField} from './notes-field.tsx';
import {RankedList} from './ranked-list.tsx';
import {usePool, useSources} from './use-sources.ts';

const READER_OPTIONS = [
  {value: 'built-in', label: 'Built-in reader'},
  {value: 'jina', label: 'Jina, which runs JavaScript and is told each address'},
] as const;

export function SectionsPage(): ReactNode {
  const {sheet, readOnly} = useSheet();
  const {act} = useVerbs();
  const pool = usePool();
  const sources = useSources();
  const [adding, setAdding] = useState('');
  if (!pool) return <p className="page muted">Loading the pool…</p>;
  const sheetId = sheet.id;
  const lacking = sectionsLackingSources(pool.sections, sources);
  const plan = (sections: string[]): unknown => act(configurePool, {sheetId, sections});
  return (
    <div className="page stack pool-page">
      <form
        className="row"
        onSubmit={event => {
          event.preventDefault();
          plan([...pool.sections, ...splitSections(adding)]);
          setAdding('');
        }}
      >
        <h2 className="grow">Sections</h2>
        <input
          className="input"
          aria-label="New section"
          placeholder="A section you will write"
          value={adding}
          onChange={event => setAdding(event.target.value)}
        />
        <Button type="submit" disabled={readOnly !== null || !adding.trim()}>
          Add section
        </Button>
      </form>
      <p className="muted">
        Tag a source by typing in its Sections cell. Drag it, or press <kbd>↑</kbd> <kbd>↓</kbd> on its number, to rank
        it. A draft states rank 1 plainly and hedges the rest.
      </p>
      {lacking.length > 0 && <p className="caution">Nothing in the corpus yet: {lacking.join(', ')}</p>}
      {[...allSections(pool.sections, sources), NO_SECTION].map(section => {
        const ranked = rankedIn(sources, section);
        const promoted = ranked.filter(inCorpus).length;
        if (section === NO_SECTION && ranked.length === 0) return null;
        return (
          <section key={section} className="card" aria-label={section || 'No section'}>
            <div className="row section-head">
              <h3 className="grow">{section || 'No section'}</h3>
              {ranked.length === 0 && readOnly === null && (
                <button
                  type="button"
                  className="link"
                  onClick={() => plan(pool.sections.filter(name => name !== section))}
                >
                  Remove
                </button>
              )}
              {lacking.includes(section) ? (
                <Chip tone="amber">Lacks sources</Chip>
              ) : (
                <Chip>{promoted} in the corpus</Chip>
              )}
            </div>
            <RankedList section={section} sources={sources} />
          </section>
        );
      })}
      <h2>For the export</h2>
      <NotesField
        label="How this pool was built"
        text={pool.howBuilt}
        onSave={howBuilt => act(configurePool, {sheetId, howBuilt})}
      />
      <NotesField label="Known gaps" text={pool.gaps} onSave={gaps => act(configurePool, {sheetId, gaps})} />
      <SelectField
        label="Fetch text with"
        value={pool.reader}
        options={READER_OPTIONS}
        disabled={readOnly !== null || sheet.isSample}
        onChange={reader => act(configurePool, {sheetId, reader})}
      />
    </div>
  );
}
