import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Output, Prompt} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {Store} from '../../core/widgets/store.ts';

/** Choices are one text while they are typed, one a line. */
export type OutputDraft = {id: string; name: string; type: Output['type']; choices: string};

/** `after` is the version that it began as. */
export type Draft = Omit<Prompt, 'outputs'> & {outputs: OutputDraft[]; after?: number};

/** Unsaved work by prompt key, kept while other screens are visited. */
export const drafts = new Store<Readonly<Record<string, Draft | undefined>>>({});

export const keepDraft = (key: string, draft: Draft | undefined): void => drafts.set({...drafts.get(), [key]: draft});

addEventListener('beforeunload', event => {
  if (Object.values(drafts.get()).some(Boolean)) event.preventDefault();
});

export const newOutput = (): OutputDraft => ({id: randomId(), name: '', type: 'text', choices: ''});

export const draftOf = (prompt: Prompt, after?: number): Draft => ({
  ...prompt,
  after,
  outputs: prompt.outputs.map((output, index) => ({...output, id: `${index}`, choices: output.choices.join('\n')})),
});

export const promptOfDraft = ({after: _, outputs, ...rest}: Draft): Prompt => ({
  ...rest,
  outputs: outputs.map(({name, type, choices}) => ({
    name,
    type,
    choices: type === 'select' ? [...new Set(choices.split('\n').flatMap(choice => choice.trim() || []))] : [],
  })),
});
