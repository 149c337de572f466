import {type ReactNode, useState} from 'react';
import {Link, useParams, useSearchParams} from 'wouter';
import {listRegisters, readEntry} from '../../../zero-schema/enrich/registers/verbs.ts';
import {Screen} from '../../core/shell/screen.tsx';
import {useRead} from '../../core/sync/use-read.ts';
import {Problem, TextField} from '../../core/widgets/field.tsx';
import {placeWords} from './comparison.tsx';
import {useSearch} from './use-search.ts';

function Entry({registerId, id}: {registerId: string; id: string}): ReactNode {
  const {result, problem} = useRead(readEntry, {registerId, id});
  if (problem || !result) return <Problem>{problem}</Problem>;
  return (
    <section className="stack tight">
      <h2>{result.name}</h2>
      <p className="muted">{result.citation}</p>
      <div className="card">
        <table className="table stacks">
          <tbody>
            {result.facts.map(({column, label, value}) => (
              <tr key={column}>
                <th scope="row" style={{width: 240}}>
                  {label}
                </th>
                <td>{value}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

/** A register to search, and the entry that a citation links to. */
export function RegisterPage(): ReactNode {
  const {registerId = ''} = useParams();
  const id = useSearchParams()[0].get('id');
  const [typed, setTyped] = useState('');
  const {candidates, problem, isCurrent} = useSearch(registerId, typed);
  const register = useRead(listRegisters, {}).result?.registers.find(each => each.id === registerId);
  return (
    <Screen title={register?.name ?? 'Register'}>
      <main className="page stack registers">
        <Link href="/registers">All registers</Link>
        <TextField
          label="Search by name, number or website"
          type="search"
          maxLength={400}
          autoFocus={!id}
          value={typed}
          onChange={({target}) => setTyped(target.value)}
        />
        <Problem>{problem}</Problem>
        {typed.trim() && isCurrent && !problem && candidates.length === 0 && (
          <p>Nothing in this register is like that.</p>
        )}
        {candidates.map(candidate => (
          <p key={candidate.id}>
            <Link
              href={`/registers/${registerId}?${new URLSearchParams({id: candidate.id})}`}
              onClick={() => setTyped('')}
            >
              {candidate.name}
            </Link>{' '}
            <span className="muted">{placeWords(candidate)}</span>
          </p>
        ))}
        {id && <Entry registerId={registerId} id={id} />}
      </main>
    </Screen>
  );
}
