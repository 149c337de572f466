import {type ReactNode, useState} from 'react';
import {CATALOGUE} from '../../zero-schema/catalogue.ts';
import {SETUP_WORDS, setupNeed} from '../../zero-schema/enrich/fires/readiness.ts';
import {PROVIDERS, type Provider} from '../../zero-schema/sources/model.ts';
import {fieldText, type Source} from '../../zero-schema/sources/source.ts';
import {searchSources} from '../../zero-schema/sources/verbs.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Button} from '../core/widgets/button.tsx';
import {Problem} from '../core/widgets/field.tsx';
import {costWords} from '../core/widgets/format.ts';
import {useTask} from '../core/widgets/use-task.ts';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {SearchResults} from './search-results.tsx';
import {useSearches} from './use-sources.ts';

export function SearchForm({from, onStart}: {from?: Source; onStart?(searchId: string): void}): ReactNode {
  const {sheet, setup, readOnly} = useSheet();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [query, setQuery] = useState('');
  const [engines, setEngines] = useState('');
  const [provider, setProvider] = useState<Provider>('searxng');
  const providers = PROVIDERS.filter(id => !sheet.isSample || setup.provisions.sample.includes(id));
  async function search(): Promise<void> {
    const chosen = provider === 'searxng' ? engines.split(',').flatMap(name => name.trim() || []) : [];
    const {searchId} = await call(searchSources, {
      sheetId: sheet.id,
      recordId: from?.id,
      query,
      provider,
      engines: chosen,
    });
    onStart?.(searchId);
  }
  function providerWords(id: Provider): string {
    const need = setupNeed(id, setup);
    return `${CATALOGUE[id].label} · ${need ? SETUP_WORDS[need].chip.toLowerCase() : costWords(CATALOGUE[id].credits)}`;
  }
  const title = from && (fieldText(from.record, 'claimed') || fieldText(from.record, 'title'));
  return (
    <form
      className="stack tight"
      onSubmit={event => {
        event.preventDefault();
        void attempt(search);
      }}
    >
      <div className="row">
        <input
          className="input grow"
          aria-label="Search term"
          placeholder={provider === 'wayback' ? (from?.url ?? 'An address') : title || 'What to search for'}
          value={query}
          onChange={event => setQuery(event.target.value)}
        />
        <select
          className="input"
          aria-label="Provider"
          value={provider}
          onChange={event => setProvider(event.target.value as Provider)}
        >
          {providers.map(id => (
            <option key={id} value={id}>
              {providerWords(id)}
            </option>
          ))}
        </select>
        {provider === 'searxng' && (
          <input
            className="input"
            size={18}
            aria-label="Engines"
            placeholder="Engines: google, bing"
            title="SearXNG’s names for them, separated by commas. Left empty, the instance chooses."
            value={engines}
            onChange={event => setEngines(event.target.value)}
          />
        )}
        <Button type="submit" disabled={busy || readOnly !== null}>
          Search
        </Button>
      </div>
      <Problem>{problem}</Problem>
    </form>
  );
}

export function SourceSearch({source}: {source: Source}): ReactNode {
  const latest = useSearches().find(({fromId}) => fromId === source.id);
  return (
    <div className="stack tight">
      <SearchForm from={source} />
      {latest && <SearchResults search={latest} />}
    </div>
  );
}
