import './organisation.css';
import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {Link} from 'wouter';
import {queries} from '../../../zero-schema/queries.ts';
import {type Fact, factsOf} from '../../../zero-schema/review/organisation/facts.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {Button} from '../../core/widgets/button.tsx';
import {MergedRecords} from '../../sheets/duplicates/merged-records.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {queryWith} from '../../sheets/records/view-state.ts';
import {AssigneeField} from '../../sheets/team/assignee-field.tsx';
import {Comments} from '../../sheets/team/comments.tsx';
import {DossierDialog} from './dossier-dialog.tsx';
import {FactLine, FactList} from './fact-list.tsx';
import {Happenings} from './happenings.tsx';
import {KeptLinks} from './kept-links.tsx';
import {Summary} from './summary.tsx';

export function OrganisationActions({recordId, isPage}: {recordId: string; isPage?: boolean}): ReactNode {
  const {sheet} = useSheet();
  const [isMaking, setMaking] = useState(false);
  if (sheet.kind !== 'list') return null;
  return (
    <>
      {!isPage && (
        <Link
          className="button quiet"
          href={`/sheets/${sheet.id}/organisation?${queryWith({id: recordId, row: null})}`}
        >
          Full page
        </Link>
      )}
      <Button onClick={() => setMaking(true)}>Dossier…</Button>
      {isMaking && <DossierDialog recordId={recordId} onClose={() => setMaking(false)} />}
    </>
  );
}

/** `heading` is left out where a panel gives the name. Give it the record's id as its key. */
export function Organisation({record, heading}: {record: SheetRecord; heading?: 'page' | 'pane'}): ReactNode {
  const open = useSheet();
  const {id: recordId} = record;
  const [kept] = useQuery(queries.organisation.kept({recordId}));
  const isList = open.sheet.kind === 'list';
  const facts = isList ? factsOf(open, record, kept) : [];
  const about = (...sections: Fact['section'][]): Fact[] =>
    sections.flatMap(each => facts.filter(({section}) => section === each));
  const descriptions = about('description').flatMap(({values}) => values);
  const listed = [
    ...about('facts'),
    ...about('description').filter(({values}) => values.length === 0),
    ...about('profiles'),
  ];
  return (
    <div className="organisation">
      {(heading || descriptions.length > 0) && (
        <header className="stack tight">
          {heading && (
            <div className="row">
              <h2 className="grow">{recordName(open.sheet, record)}</h2>
              <OrganisationActions recordId={recordId} isPage={heading === 'page'} />
            </div>
          )}
          {descriptions.map(value => (
            <FactLine key={value.text} value={value} />
          ))}
        </header>
      )}
      {isList && (
        <div className="organisation-part">
          <FactList recordId={recordId} facts={listed} />
          {about('people').length > 0 && (
            <section className="stack tight">
              <h3>People</h3>
              <FactList recordId={recordId} facts={about('people')} />
            </section>
          )}
          <Summary recordId={recordId} canWrite={open.readOnly === null} />
        </div>
      )}
      <div className="organisation-part">
        {isList && <Happenings record={record} kept={kept} />}
        <KeptLinks kept={kept} />
        <Comments recordId={recordId} />
        <AssigneeField record={record} />
        <MergedRecords record={record} />
      </div>
    </div>
  );
}
