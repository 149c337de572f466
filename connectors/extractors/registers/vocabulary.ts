const setOf = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** Each group is one word and its other spellings. */
const spellings = (groups: string): ReadonlyMap<string, string> =>
  new Map(
    groups.split(/[,\n]/).flatMap(group => {
      const [word = '', ...others] = group.trim().split(/\s+/);
      return others.map(other => [other, word] as const);
    }),
  );

export const SMALL_WORDS = setOf(`the of and for in at on to de del della delle degli dell di da do dos das du des der
  die den la le les el los las et y und fur voor van het pour para per och og zu zur en na w`);

export const LEGAL_FORMS = setOf(`inc incorporated incorporation ltd limited llc llp lp plc cic cio corp corporation co
  company gmbh ggmbh mbh ev ag kg kgaa asbl vzw sa sas sarl spa srl bv nv ab oy aps pty pte pvt kk nfp onlus`);

/** Abbreviations, British and American spellings, and the commonest words of organisations' names in other languages. */
export const SAME_WORDS = spellings(`
  university univ universitat universitaet universite universita universidad universidade universiteit universitet
  university universitetet universiti universitas universitatea universitesi uniwersytet univerzita yliopisto egyetem
  foundation fdn fdtn fndn fnd fndtn foundat fondation fondazione fundacion fundacao fundacio fundacja stiftung stiftelse
  foundation stiftelsen stichting saatio
  association assn assoc asso asociacion associazione associacao, society soc societe sociedad sociedade societa
  institute inst institut instituto istituto instituut instytut institutet, center ctr cntr centre centro centrum zentrum
  ministry ministerio ministere ministero ministerium ministerstwo, department dept departamento departement
  national natl nacional nationale nazionale, international intl internacional internationale, academy acad academia
  organization org organisation, program programme, defense defence, labor labour, aging ageing, theater theatre
  pediatric paediatric, orthopedic orthopaedic, hematology haematology, leukemia leukaemia, tumor tumour
  behavioral behavioural, neighborhood neighbourhood, government govt, hospital hosp hopital ospedale
  saint st ste, mount mt, fort ft, community cmty comm, service svc svcs srvc serv, volunteer vol, development dev devt
  management mgmt, cooperative coop, county cnty, township twp, school sch schl, elementary elem, junior jr, senior sr
  brother bros, laboratory lab labs, technology tech technol, science sci, education educ educational, council cncl
  district dist, auxiliary aux, province provincial, municipal municipality, region regional regione, fund fond fonds fondo fonden
  pharmaceutical pharma, number no, trust tr, 1 one first 1st, 2 ii two second 2nd, 3 iii three third 3rd, 4 iv four fourth 4th
  5 five fifth 5th, 6 vi six sixth 6th, 7 vii seven seventh 7th, 8 viii eight eighth 8th, 9 ix nine ninth 9th
  usa us america american, uk british britain, china chinese, japan japanese, korea korean, canada canadian
  australia australian, germany german, france french, spain spanish, italy italian, sweden swedish, norway norwegian
  denmark danish, finland finnish, netherlands dutch, switzerland swiss, austria austrian, poland polish, russia russian
  india indian, brazil brazilian brasil, israel israeli, iran iranian, ireland irish, scotland scottish, wales welsh
  portugal portuguese, belgium belgian, hungary hungarian, greece greek, turkey turkish, thailand thai, mexico mexican
  malaysia malaysian, taiwan taiwanese, chile chilean, egypt egyptian, europe european, africa african`);

/** With one of these, a name is that of another body: a hospital's foundation is not the hospital. */
export const OFFSHOOTS =
  setOf(`foundation friend auxiliary alumni booster pta pto endowment trust holding chapter branch
  supporter guild union`);

/** They say little, however seldom a small register happens to use them. */
export const GENERIC_WORDS = setOf(`foundation association society institute center university college school national
  international community council trust fund charity charitable organization group club church service program project
  research family ministry department grant`);

export const STREET_WORDS = spellings(`st street, ave avenue av, rd road, dr drive, ln lane, blvd boulevard, ct court
  pl place, hwy highway, pkwy parkway, sq square, cir circle, trl trail, ter terrace, n north, s south, e east, w west
  ste suite, apt apartment, fl floor, 1 1st first one, 2 2nd second two, 3 3rd third three`);

/** People put these in or leave them out without meaning another body. */
export const OPTIONAL_WORDS = setOf('province municipality government people republic grant funded funding studi');
