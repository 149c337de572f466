import type {ReactNode} from 'react';
import {Link} from 'wouter';
import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import type {PlanStep} from '../../../zero-schema/automation/workflow/workflow.ts';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useStepLink} from '../../sheets/records/step-link.ts';
import {useFilterWords} from './constraint-fields.tsx';

export const MODE_NAMES: Record<PlanStep['mode'], string> = {
  fill: 'Fill missing rows',
  'recheck-links': 'Recheck links',
  'recheck-no-data': 'Recheck “no data”',
};

export function PlanCard({
  workflow: {steps, constraints},
  onChange,
}: {
  workflow: Workflow;
  onChange(): void;
}): ReactNode {
  const bundles = bundlesOf(useSheet().packs);
  const filterWords = useFilterWords();
  const linkTo = useStepLink();
  return (
    <section className="card padded stack tight" aria-label="Plan">
      <div className="row">
        <h3 className="grow">Plan</h3>
        <button type="button" className="link" onClick={onChange}>
          Change
        </button>
      </div>
      {steps.length === 0 && <p className="muted">It has no steps.</p>}
      {steps.map(({id, bundleKey, mode, filter, enabled}, index) => (
        <p key={id} className={enabled ? undefined : 'muted'}>
          {index + 1}. {bundles.find(({key}) => key === bundleKey)?.name ?? bundleKey}: {MODE_NAMES[mode].toLowerCase()}
          {filter.length > 0 && ` (${filterWords(filter)})`}. {!enabled && 'Switched off. '}
          {mode === 'fill' && (
            <Link className="link" href={linkTo('', bundleKey, [{kind: 'status', bundleKey, is: 'review'}])}>
              Review its results
            </Link>
          )}
        </p>
      ))}
      {constraints.map(({kind, text}, index) => (
        <p key={index}>
          <span className="muted">{kind === 'choice' ? 'Choice' : 'Boundary'}:</span> {text}
        </p>
      ))}
    </section>
  );
}
