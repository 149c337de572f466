import {ReviewList} from '../triage/review-list.tsx';
import './queue.css';
import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {briefFor} from '../../../zero-schema/review/entity-pulse/brief.ts';
import {queueProgress} from '../../../zero-schema/review/queue/verbs.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {unsaved} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {KeepersPlot} from './keepers-plot.tsx';
import {QueueBrief} from './queue-brief.tsx';
import {useGoTo} from './queue-button.tsx';
import {QueueKeys} from './queue-keys.tsx';
import {QueueLine} from './queue-line.tsx';
import {Reader} from './reader.tsx';
import {type Stream, useStream} from './use-stream.ts';
import {useItemsLeft, useTally} from './use-tally.ts';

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
  const [briefs] = useQuery(queries.entityPulse.briefs());
  const brief = pack ? briefFor(briefs, pack, sheet.id).text : '';
  const isSaved = useSelected(unsaved, count => count === 0);
  const decisions = entries.flatMap(entry => entry.item?.finding?.eventId ?? []).join();
  const progress = useRead(
    queueProgress,
    isSaved ? {sheetId: sheet.id, bundleKey: bundle.key} : null,
    decisions,
  ).result;

  return (
    <>
      <div className="bar">
        <Button hint="Esc" onClick={() => goTo('grid')}>
          Back to the grid
        </Button>
        <h2>Review queue</h2>
        <span className="muted">{item ? pack?.name : bundle.name}</span>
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
          <QueueBrief brief={brief} edits={progress?.edits ?? []} />
          <ReviewList
            label="Queue"
            items={entries}
            selectedId={current?.id}
            line={({item, copies, standing}) => (
              <QueueLine item={item} copies={copies} standing={standing} onSelect={stream.select} />
            )}
          />
          {progress && <KeepersPlot curve={progress.curve} />}
        </div>
        <div className="queue-main">
          <QueueKeys stream={stream} />
          {item && (
            <Reader
              item={item}
              brief={brief}
              learned={current.why ?? undefined}
              upcoming={upcoming.map(({id}) => id)}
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
  return <Queue key={JSON.stringify([useSheet().bundle.key, filter])} />;
}
