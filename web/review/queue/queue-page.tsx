import {ReviewList} from '../triage/review-list.tsx';
import './queue.css';
import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {briefFor} from '../../../zero-schema/review/entity-pulse/brief.ts';
import {isEveryColumn} from '../../../zero-schema/review/queue/reviewable.ts';
import {queueProgress} from '../../../zero-schema/review/queue/verbs.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {unsaved} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {InBundle} from '../../sheets/records/in-hand.tsx';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {KeepersPlot} from './keepers-plot.tsx';
import {QueueBrief} from './queue-brief.tsx';
import {useGoTo} from './queue-button.tsx';
import {QueueKeys} from './queue-keys.tsx';
import {OrganisationLine, QueueLine} from './queue-line.tsx';
import {Reader} from './reader.tsx';
import {ReviewScope, useReviewed} from './review-scope.tsx';
import {type QueueEntry, type Stream, useStream} from './use-stream.ts';
import {useItemsLeft, useTally} from './use-tally.ts';
import {ValueReader} from './value-reader.tsx';

function QueueEnd({stream: {isDry, withOthers, undecided, goBack}}: {stream: Stream}): ReactNode {
  if (!isDry) return <p className="card centred muted">Finding the next items…</p>;
  return (
    <div className="card centred">
      <h2>{undecided + withOthers > 0 ? 'Nothing new for you' : 'Nothing left to review'}</h2>
      {withOthers > 0 && <p className="muted">Colleagues have the other {counted(withOthers, 'item')}.</p>}
      {undecided > 0 ? (
        <Button onClick={goBack}>Go back to {counted(undecided, 'undecided item')}</Button>
      ) : (
        <p className="muted">New results on these rows will appear here.</p>
      )}
    </div>
  );
}

type Heading = {id: string; heads: string};

const withHeadings = (entries: readonly QueueEntry[]): (QueueEntry | Heading)[] =>
  entries.flatMap((entry, place) => {
    const heads = entry.item?.recordId;
    return heads && heads !== entries[place - 1]?.item?.recordId
      ? [{id: `${entry.id} heading`, heads}, entry]
      : [entry];
  });

function Queue(): ReactNode {
  const {sheet, bundle} = useSheet();
  const [{filter}] = useViewState();
  const goTo = useGoTo();
  const left = useItemsLeft();
  const stream = useStream(left);
  const {entries, current, upcoming} = stream;
  const item = current?.item;
  const record = useRow(item?.recordId)?.record;
  const pack = bundle.packs.find(({key}) => key === item?.packKey) ?? bundle.packs[0];
  const isWhole = isEveryColumn(bundle);
  const [briefs] = useQuery(queries.entityPulse.briefs());
  const brief = pack ? briefFor(briefs, pack, sheet.id).text : '';
  const isSaved = useSelected(unsaved, count => count === 0);
  const decisions = entries.flatMap(entry => entry.item?.finding?.eventId ?? []).join();
  const progress = useRead(
    queueProgress,
    isSaved && !isWhole ? {sheetId: sheet.id, bundleKey: bundle.key} : null,
    decisions,
  ).result;

  return (
    <>
      <div className="bar">
        <Button hint="Esc" onClick={() => goTo('grid')}>
          Back to the grid
        </Button>
        <h2>Review queue</h2>
        <ReviewScope />
        {item && bundle.packs.length > 1 && !isWhole && <span className="muted">{pack?.name}</span>}
        {record && (
          <p className="clip queue-subject">
            <strong>{recordName(sheet, record)}</strong>{' '}
            <span className="muted">{shortUrl(cellText(record, sheet.websiteColumnId))}</span>
          </p>
        )}
        {filter.length > 0 && <Chip tone="blue">Filtered rows</Chip>}
        <Problem>{stream.problem}</Problem>
        <span className="muted toolbar-end">{useTally(left)}</span>
      </div>
      <div className="queue">
        <div className="card queue-side">
          {!isWhole && pack && fieldOf(pack).holds !== 'value' && (
            <QueueBrief brief={brief} edits={progress?.edits ?? []} />
          )}
          <ReviewList
            label="Queue"
            items={isWhole ? withHeadings(entries) : entries}
            selectedId={current?.id}
            line={line =>
              'heads' in line ? (
                <OrganisationLine recordId={line.heads} />
              ) : (
                <QueueLine {...line} onSelect={stream.select} />
              )
            }
          />
          {progress && <KeepersPlot curve={progress.curve} />}
        </div>
        <div className="queue-main">
          <QueueKeys stream={stream} />
          {item?.value && <ValueReader key={item.id} item={item} />}
          {item && !item.value && (
            <Reader
              item={item}
              brief={brief}
              learned={current.why ?? undefined}
              upcoming={upcoming.filter(({item}) => !item?.value).map(({id}) => id)}
            />
          )}
          {current && !item && <p className="card centred muted">Loading the item…</p>}
          {!current && <QueueEnd stream={stream} />}
        </div>
      </div>
    </>
  );
}

/** Another bundle or filter is another stream. */
export function QueuePage(): ReactNode {
  const [{filter}] = useViewState();
  const bundle = useReviewed();
  return (
    <InBundle bundle={bundle}>
      <Queue key={JSON.stringify([bundle.key, filter])} />
    </InBundle>
  );
}
