import type {StoryLabel} from '../../../zero-schema/review/updates/labels.ts';
import type {FoundItem} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {fold, phrases} from '../../pages/words.ts';

const OPEN_CALL =
  phrases(`open call, call for, calls for proposals, request for proposals, rfp, apply now, apply for, apply by,
  applications open, applications are open, applications now open, applications are now open, open for applications,
  accepting applications, invites applications, inviting applications, applications invited, nominations open,
  expressions of interest, funding opportunit*, funding available, grants available, round opens, round is open,
  round now open, fund opens, fund reopens, application deadline, deadline extended, ausschreibung, jetzt bewerben,
  förderaufruf, bewerbungsphase, appel à projets, appel à candidatures, convocatoria, bando, open oproep, utlysning, edital`);
/** "Charities call for reform" asks for no applications. */
const PLEA =
  /(?<![^ ])call for (?!(?:\w+ )?(?:proposal|application|project|paper|entr|nomination|submission|idea|abstract|expression|bid|tender|partner))/;
const ROLE = phrases(
  `chief executive, ceo, chief * officer, executive director, director, president, chair, chairman, chairwoman,
  trustee*, board member*, board of directors, secretary general, geschäftsführ*, vorstand*, vorsitzende*, directeur,
  directrice, président*, directora, presidenta, direttore, voorzitter`.replace('chief * officer', 'officer'),
);
const MOVE =
  phrases(`appoint*, named, names, welcomes, joins, join, elected, elects, steps down, step down, stepping down,
  retire*, resign*, succeed*, successor, takes over, to leave, neue, neuer, ernannt, gewählt, nommé*, nouveau, nouvelle,
  nombrad*, nuevo, nueva, benoemd, nieuwe`);
const NEW_HOLDER =
  /(?<![^ ])(?:new|next|interim|incoming) (?:\w+ )?(?:chief|ceo|director|president|chair|trustee|board member)/;
const GRANTEES =
  phrases(`grantees, grant recipients, grants awarded, grant awarded, new grants, grants announced, grants made,
  funded projects, projects funded, share the fund, bewilligt, geförderte projekte, lauréats, beneficiarios`);
const GIVES = phrases(
  'award*, gives, gave, grants, donates, commits, pledges, distributes, invests, announces, share, shares, fördert, vergibt',
);
const GIFT = phrases('grant, grants, funding, fund, million, millionen, euro');
const RECEIVES = phrases('receives, received, wins, secures');
const REPORT =
  phrases(`annual report, annual review, impact report, new report, report finds, report shows, report reveals,
  new study, study finds, study shows, new research, white paper, working paper, policy brief, evaluation of, survey results,
  year in review, publishes, jahresbericht, studie, rapport annuel, rapport d'activité, informe anual, memoria anual,
  jaarverslag, årsrapport, relatório`);
const CLOSES =
  /\b(?:deadline|closes?|closing date|apply by|due(?: by)?|until|frist|bis zum|avant le|hasta el)\b(.{0,45})/gi;

function labelIn(text: string): StoryLabel | undefined {
  const words = fold(text);
  if (OPEN_CALL.test(words.replace(PLEA, ''))) return 'open-call';
  if (NEW_HOLDER.test(words) || (ROLE.test(words) && MOVE.test(words))) return 'leadership';
  const verb = GIVES.exec(words)?.[0];
  const gives = verb !== undefined && (/\p{Sc}\s?\d/u.test(text) || GIFT.test(words.replace(verb, '')));
  if (!RECEIVES.test(words) && (GRANTEES.test(words) || gives)) return 'grants-made';
  return REPORT.test(words) || /^(?:report|study)\s*[:–—|]| report(?: \d{4})?$/i.test(text) ? 'report' : undefined;
}

/** What a story announces, and when an open call closes. Only a call is looked for beyond the headline. */
export function labelOf({title, excerpt = ''}: FoundItem): {label?: StoryLabel; closesAt?: string} {
  const label = labelIn(title) ?? (labelIn(excerpt.slice(0, 200)) === 'open-call' ? 'open-call' : undefined);
  if (label !== 'open-call') return label ? {label} : {};
  const closesAt = [...`${title}. ${excerpt}`.matchAll(CLOSES)].map(([, rest = '']) => readDate(rest)).find(Boolean);
  return closesAt ? {label, closesAt} : {label};
}
