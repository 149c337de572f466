import {meaningfulWords, stem} from '../stories/terms.ts';

/** Sites rarely answer in a question's own words. Each group is one idea, in the words that funders use for it. */
const IDEAS = [
  `deadline closing close due cutoff submit received frist antragsfrist bewerbungsfrist einsendeschluss cloture limite plazo
  scadenza prazo sluitingsdatum uiterlijk`,
  'large size big amount maximum range average typically worth hohe fordersumme montant importe cuantia importo bedrag maximaal',
  'grant award funding fund forderung fordern subvention financons ayuda subvencion contributo subsidie bijdrage',
  'apply application applicant proposal request antrag antrage bewerbung candidature demande solicitud domanda aanvraag aanvragen',
  'unsolicited uninvited invitation invited anyone unaufgefordert initiativantrage spontanee',
  'area country where region county geographic located based nationwide worldwide throughout gebiet territoire ambito regio',
].map(words => words.split(/\s+/));
const [DEADLINE = [], , GRANT = [], APPLY = [], UNSOLICITED = []] = IDEAS;
const EMPTY = new Set(['next', 'much', 'many', 'organisation', 'organization', 'they', 'accept', 'take']);

/** A question's ideas, each as the words that may stand for it. */
export function searchWords(question: string): string[][] {
  const words = meaningfulWords(question.replace(/^\s*where\b/i, 'area')).filter(word => !EMPTY.has(word));
  const ideas = words.map(word => IDEAS.find(idea => idea.some(each => stem(each) === stem(word))) ?? [word]);
  return [...new Set(ideas)];
}

export const isAboutFunding = (question: string): boolean =>
  searchWords(question).some(idea => [DEADLINE, GRANT, APPLY, UNSOLICITED].includes(idea));
