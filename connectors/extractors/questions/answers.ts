import {ANSWER_TYPES, type Question} from '../../../zero-schema/enrich/packs/site-packs.ts';
import type {FoundItem} from '../../connector.ts';
import {clip} from '../../pages/load-page.ts';
import {daysSince, readDate} from '../../pages/read-date.ts';
import {fold, phrases} from '../../pages/words.ts';
import {sentencesOf} from '../passages.ts';
import {readAmount} from './amounts.ts';
import {bestPassages, coverageOf, type Document, type Passage} from './best-passages.ts';

export type AnswerType = Question['answer'];
export type Asked = {question: string; type: AnswerType; now: Date; language?: string};

const MOST_OFFERED = 3;
const MOST_READ = 40;
const LEAST_COVERAGE = 0.5;
const DENIAL =
  phrases(`not, no, never, cannot, can t, don t, doesn t, won t, unable, invitation only, only by invitation, nicht, keine*,
  pas, aucun*, non, não, geen, niet`);
const TOTAL = phrases('total, so far, since, last year, raised, income, assets, insgesamt, depuis');

export const answerTypeOf = (given: string | undefined): AnswerType =>
  ANSWER_TYPES.find(type => type === given) ?? 'text';

/** Every full date in a text, as YYYY-MM-DD. */
export function datesIn(text: string, language?: string): string[] {
  const stretches = text.split(/(?<=(?<![-/.\d])\b(?:19|20)\d\d|\d[./](?:19|20)\d\d|\d{4}-\d\d-\d\d)(?![-/.]?\d)/);
  return stretches.flatMap(stretch => readDate(stretch.slice(-40), {language})?.slice(0, 10) ?? []);
}

type Reading = {value: string; points: number; reason: string};

const READERS: Record<AnswerType, (sentence: string, asked: Asked) => Reading | undefined> = {
  text: sentence => ({value: sentence, points: 0, reason: 'in the site’s own words'}),
  date(sentence, {now, language}) {
    const dates = datesIn(sentence, language).sort();
    const coming = dates.filter(date => daysSince(date, now) <= 0);
    // "Opens on 1 May and closes on 30 June" ends with its deadline, and a list of rounds starts with the next.
    const value = (/\b(?:open|from|between)/i.test(sentence) ? coming.at(-1) : coming[0]) ?? dates.at(-1);
    if (!value) return undefined;
    return coming.length
      ? {value, points: 5, reason: 'the date is read from it'}
      : {value, points: -10, reason: 'the date has passed'};
  },
  amount(sentence) {
    const value = readAmount(sentence);
    if (!value) return undefined;
    return TOTAL.test(fold(sentence))
      ? {value, points: -15, reason: 'the amount may be a total'}
      : {value, points: 5, reason: 'the amount is read from it'};
  },
  'yes-no': sentence =>
    DENIAL.test(fold(sentence))
      ? {value: 'No', points: -5, reason: 'it is worded as a denial'}
      : {value: 'Yes', points: -10, reason: 'it has no word of denial'},
};

/** "30. Juni" is no sentence's end. */
const statementsOf = (text: string): string[] =>
  sentencesOf(text.replace(/(?<=\b\d\d?)\. /g, '\uE000')).map(sentence => sentence.replaceAll('\uE000', '. ').trim());

function answersIn({url, text, coverage}: Passage, asked: Asked): (FoundItem & {confidence: number})[] {
  // A heading or a question on the page has the words, and the sentence after it the answer.
  const statements = statementsOf(text).filter(sentence => !sentence.endsWith('?') && sentence.split(' ').length > 2);
  return statements.flatMap(sentence => {
    const reading = READERS[asked.type](sentence, asked);
    if (!reading) return [];
    return {
      url,
      title: clip(reading.value, 120),
      value: reading.value,
      quote: text,
      confidence: Math.round(20 + 20 * coverage + 20 * coverageOf(sentence, asked.question) + reading.points),
      reasons: [
        coverage === 1 ? 'Has all of the question’s words' : 'Has some of the question’s words',
        reading.reason,
      ],
      details: {waitsForPerson: true},
    };
  });
}

/** The best passages, each with the answer that it seems to give. */
export function suggestAnswers(documents: readonly Document[], asked: Asked): FoundItem[] {
  // A bare yes or no hides how little a passage may have to do with the question.
  const least = asked.type === 'yes-no' ? 0.6 : LEAST_COVERAGE;
  const answers = bestPassages(documents, asked.question)
    .filter(({coverage}) => coverage >= least)
    .slice(0, MOST_READ)
    .flatMap(passage => answersIn(passage, asked))
    .sort((a, b) => b.confidence - a.confidence);
  return answers
    .filter(
      (answer, at) => answers.findIndex(({value, quote}) => value === answer.value || quote === answer.quote) === at,
    )
    .slice(0, MOST_OFFERED);
}
