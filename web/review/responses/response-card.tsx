import {type ReactNode, useEffect, useRef, useState} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import {answersOf} from '../../../zero-schema/enrich/prompts/answers.ts';
import {dollars} from '../../../zero-schema/enrich/prompts/models.ts';
import {stepIdOf} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {FireChip} from '../../enrich/fires/fire-history.tsx';
import {Pairs} from '../../enrich/fires/request-text.tsx';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {AnswerEditor} from './answer-editor.tsx';
import {AnswerText} from './answer-text.tsx';
import {FLAG_LOOKS, type ShownResponse} from './response.ts';
import {type ActionProps, ResponseActions} from './response-actions.tsx';

function Status({response: {item, fire, flag, edits}}: {response: ShownResponse}): ReactNode {
  const state = item?.finding?.state;
  return (
    <>
      {edits && <Chip>Edited</Chip>}
      {flag && <Chip tone={FLAG_LOOKS[flag].tone}>{FLAG_LOOKS[flag].words}</Chip>}
      {state === 'canonical' && <Chip tone="green">✓ Accepted</Chip>}
      {state === 'discarded' && <Chip title={item?.finding?.reason ?? undefined}>Discarded</Chip>}
      {state === 'context' && <Chip>Context</Chip>}
      {state === 'pending' && <Chip tone="blue">Pending</Chip>}
      {!item && fire && <FireChip fire={fire} />}
    </>
  );
}

export function ResponseCard(props: ActionProps & {selected: boolean; onSelect?(): void}): ReactNode {
  const {pack, response, selected, onSelect} = props;
  const {sheet, view} = useSheet();
  const row = useRow(response.recordId);
  const [editing, setEditing] = useState(false);
  const card = useRef<HTMLElement>(null);
  const {item, fire, usage, links, itemId} = response;
  const isInList = onSelect !== undefined;
  useEffect(() => {
    if (selected && isInList) card.current?.scrollIntoView({block: 'nearest'});
  }, [selected, isInList]);

  const name = row ? recordName(sheet, row.record) : 'An archived record';
  const given = item && answersOf(item, response.edits);
  const version = fire?.input.params.version;
  function stopEditing(): void {
    setEditing(false);
    if (!isInList) view.goTo(response.recordId);
  }
  return (
    <article
      ref={card}
      className="card response stack tight"
      aria-label={name}
      aria-current={selected}
      data-item-id={itemId ?? undefined}
      onPointerUp={onSelect}
    >
      <div className="row">
        <button type="button" className="response-name clip" onClick={onSelect}>
          {name}
        </button>
        <span className="muted grow clip">
          {version && `v${version} · `}
          {usage &&
            `${usage.model} · ${figure(usage.tokens.input + usage.tokens.output)} tokens · ${dollars(usage.cost)} · `}
          <Ago time={response.createdAt} />
        </span>
        {isLive(row?.states[pack.key]?.chips[stepIdOf(pack)]?.status) && <Chip tone="blue">Firing again</Chip>}
        <Status response={response} />
      </div>
      {!given && (
        <p className="prompt-text">
          {fire?.reason} <span className="muted">{fire?.advice}</span>
        </p>
      )}
      {given && item && editing ? (
        <AnswerEditor
          responseId={response.id}
          {...given}
          original={answersOf(item)?.answers ?? {}}
          onClose={stopEditing}
        />
      ) : (
        <>
          {given && (
            <Pairs
              pairs={given.outputs.map(({name}) => [
                name,
                <AnswerText key={name} text={given.answers[name] ?? ''} links={links} />,
              ])}
            />
          )}
          {selected && <ResponseActions {...props} onEdit={() => setEditing(true)} />}
        </>
      )}
    </article>
  );
}
