import {Fragment, type ReactNode} from 'react';
import {splitAtLinks} from '../../../zero-schema/enrich/prompts/answers.ts';
import type {LinkCheck} from '../../../zero-schema/enrich/prompts/tables.ts';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';

const LOOKS: Record<LinkCheck['state'] | 'unchecked', [words: string, tone: Tone]> = {
  unchecked: ['unverified', 'amber'],
  checking: ['checking…', 'blue'],
  live: ['✓ opens', 'green'],
  dead: ['dead link', 'red'],
  unsure: ['still unverified', 'amber'],
};

/** A model's words as plain text. Models invent addresses, so each carries what is known about it. */
export function AnswerText({text, links}: {text: string; links: Record<string, LinkCheck>}): ReactNode {
  if (!text) return <span className="muted">No answer</span>;
  return (
    <span className="prompt-text">
      {splitAtLinks(text).map(({at, text, url}) => {
        if (!url) return text;
        const [words, tone] = LOOKS[links[url]?.state ?? 'unchecked'];
        return (
          <Fragment key={at}>
            <OutsideLink url={url}>{text}</OutsideLink>{' '}
            <Chip tone={tone} title={links[url] ? undefined : 'Nobody has opened this address. V checks it.'}>
              {words}
            </Chip>
            {links[url] && links[url].state !== 'checking' && <small className="muted"> ({links[url].note})</small>}
          </Fragment>
        );
      })}
    </span>
  );
}
