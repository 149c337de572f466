import {fold, phrases} from '../../pages/words.ts';

const CHIEF = phrases(`chief executive, ceo, executive director, managing director, director general, secretary general,
  general secretary, geschäftsführer*, geschäftsführung, geschäftsführende*, generalsekretär*, directeur général,
  directrice générale, délégué général, déléguée générale, directeur exécutif, directrice exécutive, director ejecutivo,
  directora ejecutiva, directora general, direttore generale, direttrice generale, amministratore delegato,
  diretor executivo, diretora executiva, algemeen directeur, directeur bestuurder, verkställande direktör, daglig leder`);
/** These head an organisation only when nothing more is said: a "Director of Finance" does not. */
const HEAD =
  /^(?:(?:co )?founder (?:and )?)?(?:president|presidente|presidenta|prasident|prasidentin|director|directora|directeur|directrice|direktor|direktorin|direttore|direttrice|general manager|principal|rector|rektor|rettore|rettrice|prezes)(?: (?:and )?(?:co )?founder)?$/;
const CHAIR =
  /^(?:board |1 |erster? )?(?:chair|chairman|chairwoman|chairperson|vorsitzender?|vorstandsvorsitzender?|vorstand|vertreten durch|voorzitter|ordforande|obmann|obfrau)(?: of(?: the)? (?:board|trustees|board of \w+))?$/;
const LESSER =
  phrases(`deputy, vice, assistant, associate, former, past, emeritus, emerita, ex, retired, honorary, office of, to the,
  pa to, ea to, stellvertretende*, stellv, ehemalige*, assistenz, adjoint*, ancien*, adjunt*, plaatsvervangend`);
const OTHER =
  phrases(`director, directors, directora, manager, officer, coordinator, head of, lead, chair*, president*, treasurer, secretary, trustee,
  founder, cofounder, board member, assistant, administrator, adviser, advisor, analyst, specialist, associate, fellow, counsel,
  chief, coo, cfo, cto, vp, accountant, engineer, editor, researcher, organiser, organizer, patron, owner, vorsitzende*, vorstand*,
  schatzmeister*, schriftführer*, leiter*, leitung, referent*, projektleiter*, beisitzer*, directeur, directrice, trésori*,
  secrétaire, responsable, chargé*, fondateur, fondatrice, coordinat*, administrat*, tesorer*, secretari*, coordinador*, vocal,
  fundador*, gerente, direttore, direttrice, tesoriere, segretari*, consigliere, voorzitter, penningmeester, bestuurslid, medewerker`);

/** How near the top a title stands: 3 for the chief executive, 2 for a president or the director, 1 for the chair. */
export function seniority(title: string): number {
  const folded = fold(title);
  if (LESSER.test(folded)) return 0;
  return CHIEF.test(folded) ? 3 : HEAD.test(folded) ? 2 : Number(CHAIR.test(folded));
}

export function isTitle(text: string): boolean {
  if (
    text.length > 80 ||
    /[!?@[]|\d\d|\b(?:report|message|letter|award|class)\b|\p{Ll}{4}\.$/u.test(text.toLowerCase())
  )
    return false;
  const folded = fold(text);
  return folded.split(' ').length <= 10 && (OTHER.test(folded) || CHIEF.test(folded) || seniority(text) > 0);
}

/** The title that a heading gives to each bare name under it. */
export function titleUnder(heading: string): string | undefined {
  const folded = fold(heading).replace(/^(?:meet )?(?:our|the|unser|notre|ons) /, '');
  if (/^(?:board of )?trustees$|^patronato$/.test(folded)) return 'Trustee';
  const isBoard =
    /^(?:board(?: of directors| members)?|vorstand|stiftungsrat|kuratorium|conseil d administration|junta directiva|consiglio direttivo|bestuur)$/;
  return isBoard.test(folded) ? 'Board member' : undefined;
}

const HONORIFIC =
  /^(?:(?:Dr|Prof|Professor|Mr|Mrs|Ms|Miss|Sir|Dame|Lord|Lady|Rev|Revd|Herr|Frau|Mme|Mag|Ing|Dott|Dra|Sra?|drs|ir)\.? )+/;
const LETTERS_AFTER =
  /(?:,? (?:[OMCKD]BE|Ph\.?D\.?|M\.?D\.?|MBA|MPH|MSW|LCSW|CPA|CFRE|Esq\.?|FRSA|FCA|[KQ]C|J\.?D\.?|RN))+$| \((?:she|he|they)\/.*\)$/i;
const NAME =
  /^\p{Lu}[\p{L}'’-]+(?: (?:(?:van|von|de|der|den|del|della|di|da|dos|du|la|le|ten|ter|zu|y|al|el|bin) ){0,2}(?:\p{Lu}\.|(?:d['’])?\p{Lu}[\p{L}'’-]+)){1,3}(?<!\.)(?:,? Jr\.?)?$/u;
const NO_NAME =
  phrases(`the, our, your, and, of, for, us, we, about, contact, read, more, meet, team, staff, board, trustees, news, home, view,
  learn, join, get, donate, profile, bio, email, foundation, trust, fund, university, college, school, institute, association, society,
  council, committee, group, company, inc, ltd, llc, gmbh, bank, centre, center, community, services, program*, project*, policy,
  development, finance, operations, communications, marketing, research, health, education, management, leadership, executive, senior,
  annual, report, message, welcome, members, membership, partners, resources, international, national, global, public, human, street,
  road, avenue, office, united, new, city, county, vacant, general, advisory, affairs, relations, events, grants, privacy, address, terms, links,
  stiftung, verein, unser*, amtsgericht, fondation, notre, fundación, nuestr*, stichting, onze`);

/** The person's name that a text consists of, if it does. */
export function personNamed(text: string): string | undefined {
  const name = text.length < 70 ? text.trim().replace(LETTERS_AFTER, '') : '';
  const bare = name.replace(HONORIFIC, '');
  return NAME.test(bare) && !NO_NAME.test(fold(bare)) && !isTitle(bare)
    ? name.replace(/^(?:Mrs?|Ms|Herr|Frau|Mme)\.? /, '')
    : undefined;
}
