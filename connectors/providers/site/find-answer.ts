import {counted} from '../../../zero-schema/core/words.ts';
import type {ConnectorInput, Interpretation} from '../../connector.ts';
import {answerTypeOf, suggestAnswers} from '../../extractors/questions/answers.ts';
import {languageOf} from '../../pages/load-page.ts';
import {failure} from '../shared/failure.ts';
import {readDocuments} from './documents.ts';
import type {Steps} from './open-page.ts';
import {nothingFound, type SiteVisit} from './visit.ts';

/** The passages that best answer a question. No rule accepts one, since sharing words with a question proves little. */
export function* findAnswer(visit: SiteVisit, {params, now}: ConnectorInput): Steps<Interpretation> {
  const question = params.question?.trim();
  if (!question) return failure('bad-input', 'The pack has no question.', 'Type one in the pack.');
  const documents = yield* readDocuments(visit, question);
  const items = suggestAnswers(documents, {
    question,
    type: answerTypeOf(params.answer),
    now,
    language: languageOf(visit.home),
  });
  const read = counted(documents.length, 'page');
  return items.length
    ? {outcome: 'found', reason: `${counted(items.length, 'passage')} from ${read}.`, items}
    : nothingFound(visit, `Nothing on ${read} answers it.`);
}
