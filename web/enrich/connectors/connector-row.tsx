import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {ConnectorReport} from '../../../zero-schema/enrich/connectors/report.ts';
import {testConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {SETUP_WORDS, type SetupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import type {RowOf} from '../../../zero-schema/schema.ts';
import type {PageReading} from '../../../zero-schema/sheets/fields/field.ts';
import {isFailure, isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {costWords} from '../../core/widgets/format.ts';
import {Ago} from '../../core/widgets/time.tsx';
import {CAUSE_WORDS} from '../fires/chip-words.ts';
import {settingsLink} from './settings-link.ts';

const KIND_WORDS: Partial<Record<PageReading['by'], string>> = {
  profile: 'profiles',
  fact: 'facts',
  page: 'pages',
  question: 'answers',
  links: 'any link',
  text: 'page text',
  register: 'matches',
};

const NEED_WORDS: Record<SetupNeed, string> = {
  key: 'Needs a key',
  address: 'Needs an address',
  terms: 'Terms not acknowledged',
};

function Status({report: {need, last}, testing}: {report: ConnectorReport; testing: boolean}): ReactNode {
  if (testing) return <Chip tone="blue">Testing…</Chip>;
  if (need) return <Chip tone="dashed">{NEED_WORDS[need]}</Chip>;
  if (!last) return <Chip tone="outline">Ready</Chip>;
  const failed = isFailure(last.status);
  return (
    <>
      <Chip tone={!failed ? 'green' : last.status === 'error' ? 'red' : 'amber'}>
        {failed ? `! ${CAUSE_WORDS[last.cause ?? 'internal']}` : '✓ Works'}
      </Chip>{' '}
      <span className="muted">
        <Ago time={last.at} />
      </span>
      {failed && (
        <p className="connector-answer">
          {last.reason} <span className="muted">{last.advice}</span>
        </p>
      )}
    </>
  );
}

export type ConnectorRowProps = {
  report: ConnectorReport;
  test: RowOf<'connectorTests'> | undefined;
  isOwner: boolean;
  isOpen: boolean;
  onToggle(): void;
  /** Its settings, shown when open. */
  children: ReactNode;
};

export function ConnectorRow({report, test, isOwner, isOpen, onToggle, children}: ConnectorRowProps): ReactNode {
  const {id, need, fires, credits} = report;
  const info = CATALOGUE[id];
  const {act} = useVerbs();
  const testing = isLive(test?.status);
  const finds = new Set(info.finds.map(kind => KIND_WORDS[kind] ?? kind.replace('-', ' ')));
  const [setUp, testWords] = [need ? SETUP_WORDS[need].chip : 'Settings', `Test${info.credits > 0 ? ', 1 cr' : ''}`];
  return (
    <>
      <tr>
        <th scope="row">
          <strong>{info.label}</strong> <span className="muted">{[...finds].join(' · ')}</span>
          <p className="muted connector-answer">{info.description}</p>
        </th>
        <td>{id === 'model' ? 'by the token' : `${info.credits > 1 ? 'up to ' : ''}${costWords(info.credits)}`}</td>
        <td aria-live="polite">
          <Status report={report} testing={testing} />
        </td>
        <td>
          {fires === 0 ? <span className="muted">not used</span> : counted(fires, 'fire')}
          {credits > 0 && <p>{costWords(credits)}</p>}
        </td>
        <td>
          <div className="row end">
            {id === 'model' ? (
              <Link className="button" href={settingsLink(id)}>
                Models
              </Link>
            ) : id === 'register' ? (
              <Link className="button" href="/registers">
                Registers
              </Link>
            ) : (
              <>
                {info.baseUrlEnv && (
                  <Button
                    look={isOpen ? 'active' : undefined}
                    aria-expanded={isOpen}
                    aria-label={`${setUp}: ${info.label}`}
                    onClick={onToggle}
                  >
                    {setUp}
                  </Button>
                )}
                <Button
                  aria-label={`${testWords}: ${info.label}`}
                  disabled={!isOwner || testing || need !== null}
                  onClick={() => act(testConnector, {connector: id})}
                >
                  {testWords}
                </Button>
              </>
            )}
          </div>
        </td>
      </tr>
      {isOpen && info.baseUrlEnv && id !== 'model' && (
        <tr>
          <td colSpan={5} className="connector-form">
            {children}
          </td>
        </tr>
      )}
    </>
  );
}
