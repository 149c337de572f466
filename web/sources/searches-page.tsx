import {type ReactNode, useState} from 'react';
import type {Search} from '../../zero-schema/sources/source.ts';
import {noteSearch} from '../../zero-schema/sources/verbs.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Chip} from '../core/widgets/chip.tsx';
import {Choice} from '../core/widgets/field.tsx';
import {Ago} from '../core/widgets/time.tsx';
import {ReceiptView} from '../enrich/fires/receipt-view.tsx';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {NotesField} from './notes-field.tsx';
import {SearchForm} from './search-form.tsx';
import {SearchResults} from './search-results.tsx';
import {useSearches} from './use-sources.ts';

function SearchDetails({search}: {search: Search}): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const {id: searchId, kind, exhibit, fireId, notes, status} = search;
  return (
    <div className="stack search-details">
      {exhibit !== null && (
        <section className="stack tight exhibit" aria-label="The AI’s take">
          <p>
            <Chip tone="amber">Sealed exhibit</Chip> An AI wrote this. It is not a source, and never enters the corpus.
          </p>
          <p className="page-text">{exhibit}</p>
        </section>
      )}
      <NotesField
        label="Notes: why this, what was junk, what to try next"
        text={notes}
        onSave={text => act(noteSearch, {searchId, notes: text})}
      />
      {kind === 'search' && (
        <Choice
          checked={status === 'exhausted'}
          disabled={readOnly !== null}
          onChange={event => act(noteSearch, {searchId, status: event.target.checked ? 'exhausted' : 'open'})}
        >
          Exhausted: nothing more to take from it
        </Choice>
      )}
      {fireId && (
        <details>
          <summary>Receipt</summary>
          <ReceiptView fireId={fireId} />
        </details>
      )}
      <div className="stack tight">
        <SearchResults search={search} />
      </div>
    </div>
  );
}

export function SearchesPage(): ReactNode {
  const searches = useSearches();
  const [chosen, setChosen] = useState<string | null>();
  const openId = chosen === undefined ? searches[0]?.id : chosen;
  return (
    <div className="page stack pool-page">
      <h2>Searches and imports</h2>
      <SearchForm onStart={setChosen} />
      {searches.length === 0 && (
        <p className="muted">Each search and import is kept here, with all that it returned.</p>
      )}
      {searches.map(search => (
        <section key={search.id} className="card">
          <button
            type="button"
            className="row search-head"
            aria-expanded={search.id === openId}
            onClick={() => setChosen(search.id === openId ? null : search.id)}
          >
            <strong className="clip grow">{search.query}</strong>
            <span className="muted">
              {search.kind !== 'import' && `${[search.provider, ...search.engines].join(', ')} · `}
              {search.picks.length} of {search.candidates.length} picked · <Ago time={search.createdAt} />
            </span>
            <Chip tone={search.status === 'open' ? 'blue' : 'grey'}>
              {search.kind === 'import' ? 'import' : search.status}
            </Chip>
          </button>
          {search.id === openId && <SearchDetails search={search} />}
        </section>
      ))}
    </div>
  );
}
