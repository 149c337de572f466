import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import type {Prompt} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Ago} from '../../core/widgets/time.tsx';

export function PromptVersions({packKey, onUse}: {packKey: string; onUse(prompt: Prompt): void}): ReactNode {
  const [versions] = useQuery(queries.prompts.versions({packKey}));
  const nameOf = useNameOf();
  return (
    <section className="stack tight" aria-label="Versions of this prompt">
      <h2>Versions</h2>
      {versions.map(({id, number, prompt, createdBy, createdAt}) => (
        <details key={id} className="card prompt-version">
          <summary>
            <strong>Version {number}</strong>{' '}
            <span className="muted">
              {nameOf(createdBy)}, <Ago time={createdAt} />
            </span>
          </summary>
          <div className="stack tight">
            <p className="prompt-text">{prompt.template}</p>
            <div className="row">
              <span className="muted grow">
                Fills {prompt.outputs.map(({name}) => name).join(', ')} · {prompt.model ?? 'default model'} · at most{' '}
                {figure(prompt.maxTokens)} tokens
              </span>
              <Button onClick={() => onUse(prompt)}>Edit from this one</Button>
            </div>
          </div>
        </details>
      ))}
    </section>
  );
}
