import type {ReactNode} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {StoppingCurve} from '../../../zero-schema/review/ranker/stopping-curve.ts';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';

const [WIDTH, HEIGHT, MARGIN] = [168, 64, 3];

const ADVICE: Record<StoppingCurve['advice'], [words: string, tone: Tone]> = {
  'too-early': ['Too early to tell', 'grey'],
  'keep-going': ['Keep going', 'blue'],
  slowing: ['Slowing', 'amber'],
  'can-stop': ['Could stop', 'green'],
};

/** Keepers found, up, against items read, across. It flattens as they run out. */
export function KeepersPlot({curve: {points, read, kept, advice, hint}}: {curve: StoppingCurve}): ReactNode {
  const x = (count: number): number => MARGIN + (count / Math.max(read, 10)) * (WIDTH - 2 * MARGIN);
  const y = (count: number): number => HEIGHT - MARGIN - (count / Math.max(kept, 5)) * (HEIGHT - 2 * MARGIN);
  const [words, tone] = ADVICE[advice];
  const totals = `${counted(kept, 'keeper')} in ${figure(read)} read`;
  return (
    <section className="row queue-plot" aria-label="When to stop">
      <svg width={WIDTH} height={HEIGHT} role="img" aria-label={`Keepers found against items read: ${totals}`}>
        <path className="axes" d={`M${MARGIN} 0V${y(0)}H${WIDTH}`} />
        <polyline points={points.map(point => `${x(point.read)},${y(point.kept)}`).join(' ')} />
        <circle cx={x(read)} cy={y(kept)} r={MARGIN} />
      </svg>
      <div className="grow">
        <p className="row">
          <strong>{totals}</strong> <Chip tone={tone}>{words}</Chip>
        </p>
        <p className="muted">{hint}</p>
      </div>
    </section>
  );
}
