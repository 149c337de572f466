import {oncePer} from '../../../zero-schema/core/remember.ts';
import {attributes, named} from '../../pages/elements.ts';
import {type Page, pageTitle, resolveUrl, textOf} from '../../pages/load-page.ts';
import {fold, pathSegments, phrases} from '../../pages/words.ts';

type Words = {
  /** What the page is called. Earlier groups are better: a team page before a board's. */
  names: RegExp[];
  /** Words that hint at it within a longer name. */
  hints: RegExp;
};

const exactly = (list: string): RegExp => new RegExp(`^${phrases(list).source}$`);
const words = (names: string[], hints: string): Words => ({names: names.map(exactly), hints: phrases(hints)});

const SECTION_WORDS = {
  contact: words(
    [
      `contact, contact us, contactus, contacts, get in touch, contact details, contact info, contact information, how to contact us,
      kontakt, kontakte, kontakty, kontakta oss, kontakt oss, kontakt os, nous contacter, contactez nous, contacto, contactos,
      contáctanos, contáctenos, contacta, contactar, contacte, contatti, contattaci, contato, fale conosco, neem contact op,
      yhteystiedot, kapcsolat, iletişim, επικοινωνία, контакты, контакти`,
      'find us, reach us, our offices, write to us, anfahrt, dove siamo, dónde estamos',
    ],
    'contact, kontakt, contacto, contatti, get in touch',
  ),
  about: words(
    [
      `about, about us, aboutus, who we are, über uns, ueber uns, uber uns, wer wir sind, wir über uns, qui sommes nous, à propos,
      à propos de nous, quiénes somos, sobre nosotros, nosotros, acerca de, conócenos, qui som, chi siamo, quem somos, sobre nós,
      over ons, wie wij zijn, wie zijn wij, wie zijn we, om oss, om os, o nas, meistä, rólunk, despre noi, hakkımızda, о нас, про нас`,
      `our story, our mission, mission, mission and vision, mission vision, company, our company, the foundation, die stiftung,
      der verein, la fondation, l association, présentation, la fundación, la fondazione, organisatie`,
      'history, our history, what we do, overview, geschichte, histoire, historia, storia',
    ],
    'about us, who we are, über uns, our mission, our story',
  ),
  team: words(
    [
      `team, our team, the team, meet the team, meet our team, staff, our staff, meet the staff, meet our staff, people, our people,
      staff and board, staff board, board and staff, leadership and trustees, leadership and staff, board staff, staff and trustees, trustees and staff, team and board, who s who,
      unser team, das team, mitarbeiter, mitarbeitende, équipe, l équipe, notre équipe, equipo, nuestro equipo, el equipo, equip,
      il team, lo staff, equipa, ons team, medewerkers, medarbetare, medarbejdere, ansatte, zespół, tým`,
      'leadership, our leadership, leadership team, management team, executive team, senior team, staff directory, ansprechpartner',
      `trustees, our trustees, board, our board, board of directors, board of trustees, board members, governance, vorstand, gremien,
      gouvernance, conseil d administration, patronato, junta directiva, organigramma, bestuur, styrelse, zarząd`,
    ],
    'our team, staff, trustees, leadership team',
  ),
  apply: words(
    [
      `how to apply, apply for funding, apply for a grant, apply for grants, applying for a grant, applying for funding, grant application*,
      for grantseekers, grantseekers, grant seekers, for applicants, funding guidelines, grant guidelines, application process,
      antragstellung, antrag stellen, förderantrag, förderung beantragen, déposer un projet, appels à projets, appel à projets,
      demande de subvention, convocatorias, solicitar una ayuda, bandi, candidaturas, aanvragen, aanvraag indienen, sök bidrag, søg støtte`,
      'grants, our grants, funding opportunities, grant opportunities, grant programs, grant programmes, get funding, förderung, ayudas',
      'apply, apply now, funding, grantmaking, what we fund, eligibility, open calls',
    ],
    'apply for funding, apply for a grant, how to apply, grant application*, call for proposals, request for proposals',
  ),
  report: words(
    [
      `annual report, annual reports, annual review, annual reviews, annual report and accounts, annual reports and accounts,
      reports and accounts, annual reports and financials, annual reports financials, jahresbericht, jahresberichte, tätigkeitsbericht*,
      geschäftsbericht*, rapport annuel, rapports annuels, rapport d activité*, rapports d activité*, memoria anual, memorias anuales,
      memorias, bilancio sociale, bilanci, relatório anual, relatórios e contas, jaarverslag, jaarverslagen, årsredovisning*, årsrapport*`,
      'financials, our financials, financial reports, financial statements, financial information, our finances, impact report, impact reports',
      'transparency, accountability, transparenz, transparence, transparencia, trasparenza',
    ],
    'annual report*, annual review, impact report, financials, jahresbericht*, rapport annuel, rapport d activité*, memoria anual, jaarverslag*',
  ),
  imprint: words(
    [
      `imprint, impressum, legal notice, legal information, mentions légales, aviso legal, avís legal, note legali, colofon,
      anbi, company information`,
    ],
    'impressum, imprint',
  ),
} satisfies Record<string, Words>;

export type Section = keyof typeof SECTION_WORDS;
export const SECTIONS = Object.keys(SECTION_WORDS) as Section[];

/** How well folded words name a section: 1 for its usual name, less for a lesser name or a hint, else 0. */
export function sectionFit(section: Section, folded: string): number {
  const {names, hints} = SECTION_WORDS[section];
  const group = names.findIndex(name => name.test(folded) || name.test(folded.replace(' and ', ' ')));
  if (group >= 0) return 1 - 0.2 * group;
  return folded.split(' ').length <= 6 && hints.test(folded) ? 0.5 : 0;
}

const namesOfPage = oncePer((page: Page): string[] =>
  [
    pathSegments(new URL(page.address)).at(-1) ?? '',
    textOf(named(page, 'h1')[0]),
    ...pageTitle(page).split(/\s[|–—·•»:-]+\s/),
  ].map(fold),
);

/** A site's root, with or without a language. */
export const isFrontAddress = (address: string): boolean =>
  pathSegments(new URL(address)).every(segment =>
    /^(?:[a-z]{2}(?:[-_][a-z]{2})?|home|homepage|start|accueil|web|site)$/i.test(segment),
  );

/** Some roots show an inner page, which then gives its own address. */
export const isFrontPage = oncePer((page: Page): boolean => {
  const [canonical] = [
    ...attributes(page, 'link', 'href', ({rel}) => rel === 'canonical'),
    ...attributes(page, 'meta', 'content', ({property}) => property === 'og:url'),
  ];
  return [page.address, resolveUrl(canonical, page.url) ?? page.address].every(isFrontAddress);
});

/** Whether a page's address, heading or title calls it this section. */
export const isSection = (page: Page, section: Section): boolean =>
  namesOfPage(page).some(name => sectionFit(section, name) > 0.5);
