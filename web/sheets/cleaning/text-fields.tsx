import {type ReactNode, useState} from 'react';
import type {CleaningOf} from '../../../zero-schema/sheets/cleaning/cleaning.ts';
import {Choice, SelectField, TextField} from '../../core/widgets/field.tsx';
import type {ToolProps} from './tools.ts';

const MATCHES = [
  {value: 'part', label: 'Anywhere in a cell'},
  {value: 'word', label: 'Whole words'},
  {value: 'cell', label: 'The whole cell'},
  {value: 'pattern', label: 'A regular expression'},
] as const;

export function ReplaceFields({columnIds, finish}: ToolProps): ReactNode {
  const [find, setFind] = useState('');
  const [replaceWith, setReplaceWith] = useState('');
  const [match, setMatch] = useState<CleaningOf<'replace'>['match']>('part');
  const [matchCase, setMatchCase] = useState(false);
  return (
    <>
      <TextField label="Find" autoFocus maxLength={1000} value={find} onChange={event => setFind(event.target.value)} />
      <TextField
        label="Replace with"
        maxLength={1000}
        placeholder={match === 'pattern' ? '$1 is the first group' : 'Nothing'}
        value={replaceWith}
        onChange={event => setReplaceWith(event.target.value)}
      />
      <SelectField label="Look for" value={match} options={MATCHES} onChange={setMatch} />
      <Choice checked={matchCase} onChange={event => setMatchCase(event.target.checked)}>
        Match upper and lower case
      </Choice>
      {finish(find ? {kind: 'replace', columnIds, find, replaceWith, match, matchCase} : 'Type what to find.')}
    </>
  );
}

const CASES = [
  {value: 'keep', label: 'Leave as it is'},
  {value: 'title', label: 'Title Case'},
  {value: 'sentence', label: 'Sentence case'},
  {value: 'lower', label: 'lower case'},
  {value: 'upper', label: 'UPPER CASE'},
] as const;

export function TidyFields({columnIds, finish}: ToolProps): ReactNode {
  const [trim, setTrim] = useState(true);
  const [letterCase, setLetterCase] = useState<CleaningOf<'tidy'>['letterCase']>('keep');
  return (
    <>
      <SelectField label="Case" value={letterCase} options={CASES} onChange={setLetterCase} />
      <Choice checked={trim} onChange={event => setTrim(event.target.checked)}>
        Trim stray and double spaces
      </Choice>
      {finish({kind: 'tidy', columnIds, trim, letterCase})}
    </>
  );
}
