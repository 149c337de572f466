import {randomBytes} from 'node:crypto';
import {Refusal} from '../../zero-schema/core/verbs/refusal.ts';
import {patchRow} from '../../zero-schema/core/verbs/rows.ts';
import {getSource, nameOf, openSource} from '../../zero-schema/sources/lookups.ts';
import type {Extract} from '../../zero-schema/sources/model.ts';
import type {CheckedExtract} from '../../zero-schema/sources/output-verbs.ts';
import {fieldText} from '../../zero-schema/sources/source.ts';
import {addExtract, readSourceText, removeExtract} from '../../zero-schema/sources/verbs.ts';
import {implement} from '../core/verbs/handler.ts';
import {parseExtracts, withExtract, withoutExtract} from './extracts.ts';
import {textsOf} from './fetch-source.ts';
import {quoteFinder} from './quotes.ts';

export function extractChecker(text: string | undefined): (extract: Extract) => CheckedExtract {
  const find = text === undefined ? undefined : quoteFinder(text);
  return extract => {
    if (extract.kind !== 'quote' || !find) return {...extract, found: null, changes: ''};
    const match = find(extract.text);
    return {...extract, found: match?.mayMislead === false, changes: match?.changes ?? ''};
  };
}

export const extractHandlers = [
  implement(addExtract, async (scope, {recordId, kind, text, ...given}) => {
    const {source} = await openSource(scope, recordId);
    const {citeId, label, url, record, gate} = source;
    const filled = Object.entries(given).flatMap(([name, value]) => (value ? [[name, value]] : []));
    const attributes = {source: citeId, ...Object.fromEntries(filled)};
    const extract = {id: randomBytes(4).toString('hex'), kind, text, attributes};
    const body = withExtract(gate.body, extract, {
      citeId,
      url,
      title: label,
      publisher: fieldText(record, 'publisher'),
      published: fieldText(record, 'published'),
      day: new Date(scope.now).toISOString().slice(0, 10),
    });
    await patchRow(scope, 'sources', gate, {body});
    scope.journal.summary = `saved a ${kind} from ${nameOf(source)}`;
    return extractChecker((await textsOf(scope.sql, [source])).get(recordId))(extract);
  }),

  implement(removeExtract, async (scope, {recordId, extract}) => {
    const {source} = await openSource(scope, recordId);
    const body = withoutExtract(source.gate.body, extract);
    if (body === undefined) throw new Refusal('not-found', 'There is no such extract.');
    await patchRow(scope, 'sources', source.gate, {body});
    scope.journal.summary = `removed an extract from ${nameOf(source)}`;
  }),

  implement(readSourceText, async (scope, {recordId}) => {
    const source = await getSource(scope, recordId);
    const text = (await textsOf(scope.sql, [source])).get(recordId);
    return {text: text ?? null, extracts: parseExtracts(source.gate.body).map(extractChecker(text))};
  }),
];
