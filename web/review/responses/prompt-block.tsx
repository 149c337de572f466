import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {counted} from '../../../zero-schema/core/words.ts';
import {obstacleTo} from '../../../zero-schema/enrich/fires/chain.ts';
import {stepIdOf} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {Button} from '../../core/widgets/button.tsx';
import {firstPack, packRow} from '../../enrich/fires/pack-row.ts';
import {stepRow} from '../../enrich/fires/row-commands.ts';
import {useBlockKeys} from '../../enrich/fires/use-block-keys.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import {NoModel} from '../../enrich/prompts/prompt-parts.tsx';
import {useModels} from '../../enrich/prompts/use-prompt.ts';
import type {BlockProps} from '../../sheets/records/open-sheet.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useStepLink} from '../../sheets/records/step-link.ts';
import {ResponseCard} from './response-card.tsx';
import {ResponseDetails} from './response-details.tsx';

/** Under an open row: its newest response, with the keys of Response review. */
export function PromptBlock({row}: BlockProps): ReactNode {
  const sheet = useSheet();
  const linkTo = useStepLink();
  const pack = firstPack(sheet);
  const at = packRow(sheet, pack, row);
  const {fire} = useRowActions();
  const {lacking} = useModels();
  const block = useBlockKeys(row.id);
  const [[response, ...earlier]] = useQuery(queries.prompts.ofRecord({recordId: row.id, packKey: pack.key}));
  const [step] = pack.steps;
  const obstacle = step && obstacleTo(pack, step, at.subject, sheet.setup);
  const isFiring = isLive(at.state.chips[stepIdOf(pack)]?.status);
  return (
    <div ref={block} className="results">
      <div className="stack tight response-block">
        {lacking && <NoModel />}
        {response ? (
          <ResponseCard
            key={response.id}
            pack={pack}
            response={response}
            selected
            onRefire={() => fire(at, step)}
            onDecided={() => stepRow(sheet.view, 1)}
          />
        ) : (
          <div className="card padded row">
            <span className="grow">
              {isFiring
                ? 'Waiting for the model…'
                : (obstacle?.message ?? 'The model has not been asked about this record.')}
            </span>
            <Button
              look="primary"
              hint="F"
              disabled={isFiring || !!obstacle || !!sheet.readOnly}
              onClick={() => fire(at, step)}
            >
              Fire
            </Button>
          </div>
        )}
        <p className="muted">
          <Link href={linkTo('request')}>Exact request and cost</Link> ·{' '}
          <Link href={linkTo('compose')}>Edit the prompt</Link>
          {earlier.length > 0 && ` · ${counted(earlier.length, 'earlier response')}, under “Show all” in step 4`}
        </p>
      </div>
      <ResponseDetails pack={pack} row={row} response={response} />
    </div>
  );
}
