import {oncePer} from '../../../zero-schema/core/remember.ts';
import type {Page} from '../../pages/load-page.ts';
import {fold, phrases} from '../../pages/words.ts';
import {amongRivals, bestFirst, doubted, type Fact, type FactReader, weighed} from './fact.ts';
import {enclosing, isHeading, isMarked, type Line, linesOf, regionOf} from './lines.ts';
import {namesOwner} from './own-names.ts';
import {isSomebodyElses} from './ownership.ts';
import {isSection} from './sections.ts';
import {ownThings, plainText, quoteOfValues, textsIn, thingsIn} from './structured.ts';
import {isTitle, personNamed, seniority, titleUnder} from './titles.ts';

type Listed = {name: string; title: string; quote: string; line: Line};
type Person = Fact & {details: {name: string; title: string}};

const BETWEEN = /, | [-–—|/] |: | \(/g;
const IN_PROSE =
  /\b(?:[Oo]ur|led by(?: its)?) (?<title>chief executive(?: officer)?|CEO|executive director|managing director|director|president|chair)(?:,| is)? (?<name>.{5,60})/i;
const GUESTS =
  phrases(`speakers, panellists, panelists, testimonials, what people say, former, past, alumni, emeritus, in memoriam,
  advisory, advisors, advisers, ambassadors, judges, grantees, fellows, ehemalige, beirat, anciens`);
const BOARD = phrases(
  'board, trustees, kuratorium, stiftungsrat, conseil d administration, patronato, raad van toezicht',
);

/** "Ada Quill, Director", "Director: Ada Quill" or "Ada Quill (Chair)". */
function onOneLine(line: Line): Listed[] {
  const {text} = line;
  const quote = text;
  for (const {0: gap, index} of text.length > 160 ? [] : text.matchAll(BETWEEN)) {
    const [left, right] = [text.slice(0, index), text.slice(index + gap.length).replace(/^([^(]*)\)$/, '$1')];
    const name = personNamed(left);
    if (name && isTitle(right) && !personNamed(text.slice(0, text.indexOf(',', index + 1))))
      return [{name, title: right, quote, line}];
    const names = isTitle(left) ? right.split(/, | (?:and|und|et|y|en|&) /).map(personNamed) : [];
    if (names.length && names.every(Boolean)) return names.map(each => ({name: each ?? '', title: left, quote, line}));
  }
  const prose = IN_PROSE.exec(text);
  const words = prose?.groups?.name?.split(' ') ?? [];
  const name = [4, 3, 2].map(count => personNamed(words.slice(0, count).join(' ').replace(/[,.]$/, ''))).find(Boolean);
  return prose && name
    ? [
        {
          name,
          title: prose.groups?.title ?? '',
          quote: text.slice(prose.index, text.indexOf(name, prose.index) + name.length),
          line,
        },
      ]
    : [];
}

/** How many elements up from one line the other is found. A card's two lines are nearer than two cards'. */
function distance(line: Line, other: Line): number {
  const around = new Set(enclosing(other));
  const steps = enclosing(line).findIndex(element => around.has(element));
  return steps < 0 ? enclosing(line).length : steps;
}

const listedOn = oncePer((page: Page): Listed[] => {
  const lines = linesOf(page);
  const taken = new Set<Line>();
  let group: string | undefined;
  return lines.flatMap(line => {
    const inline = onOneLine(line);
    const name = inline.length ? undefined : personNamed(line.text);
    if (!name && (isHeading(line) || titleUnder(line.text))) group = line.isLink ? undefined : titleUnder(line.text);
    if (!name) return inline;
    // Two links in a row are a menu, unless they are one link around a card.
    const isMenu = (other: Line): boolean => line.isLink && other.isLink && line.links[0] !== other.links[0];
    const isFree = (other: Line | undefined): other is Line =>
      other !== undefined &&
      !isMenu(other) &&
      !taken.has(other) &&
      isTitle(other.text) &&
      !titleUnder(other.text) &&
      !onOneLine(other).length;
    const [above, below] = [lines[line.index - 1], lines[line.index + 1]].map(other =>
      isFree(other) ? other : undefined,
    );
    const isAbove = above && (!below || above.text.endsWith(':') || distance(line, above) < distance(line, below));
    const titled = isAbove ? above : below;
    if (!titled) return group && regionOf(line) === 'body' ? {name, title: group, quote: line.text, line} : [];
    taken.add(titled);
    const quote = isAbove ? `${titled.text} ${line.text}` : `${line.text} ${titled.text}`;
    return {name, title: titled.text.replace(/:$/, ''), quote, line};
  });
});

/** The nearest heading above that is not itself a name or a title. */
const headingOver = (page: Page, {index}: Line): string =>
  fold(
    linesOf(page)
      .slice(0, index)
      .findLast(
        line =>
          line.text.length < 60 &&
          isHeading(line) &&
          !personNamed(line.text) &&
          (!isTitle(line.text) || /s$/.test(line.text)),
      )?.text ?? '',
  );

function peopleOn(page: Page, name: string): (Person & {isOnBoard: boolean})[] {
  const isTeamPage = isSection(page, 'team');
  const isOwnAccount =
    isTeamPage || isSection(page, 'about') || isSection(page, 'imprint') || isSection(page, 'contact');
  const listed = listedOn(page).flatMap(({name: person, title: whole, quote, line}) => {
    if (regionOf(line) === 'menu' || isSomebodyElses(page, name, line, 0) || namesOwner(page, name, fold(person)))
      return [];
    const [, role = whole, employer = ''] =
      /^(.*?)(?:,| at| @| [-–|]| bei|(?<=CEO|[Ff]ounder|President|Executive(?: Director| Officer)?) of) (.+)$/.exec(
        whole,
      ) ?? [];
    const isHere = namesOwner(page, name, fold(employer));
    const isElsewhere =
      employer !== '' && !isHere && !isTitle(employer) && !BOARD.test(fold(employer)) && seniority(role) > 0;
    const heading = headingOver(page, line);
    const weight = weighed(
      56,
      isOwnAccount ? [isTeamPage ? 30 : 24, 'Named with a title, where it presents itself'] : [0, 'Named with a title'],
      !isOwnAccount && isMarked(line, /team|staff|trustee|leadership/i) && [16, 'in a list of its people'],
      isHere && [isOwnAccount ? 4 : 18, 'the title names the organisation'],
      isElsewhere && [-30, 'the title may be another organisation’s'],
      (GUESTS.test(heading) || isMarked(line, /^blockquote/)) && [-30, 'may be a guest or have left'],
    );
    const title = isHere ? role : whole;
    return {
      value: `${person} (${title})`,
      quote,
      ...weight,
      details: {name: person, title},
      isOnBoard: BOARD.test(heading) && !/staff|team/.test(heading),
    };
  });
  const stated = ownThings(page, name)
    .flatMap(({employee, employees, founder, member}) => thingsIn([employee, employees, founder, member].flat()))
    .flatMap(thing => {
      const [[person], [title]] = [textsIn(thing.name), textsIn(thing.jobTitle)];
      if (!person || !title) return [];
      const details = {name: plainText(person), title: plainText(title)};
      const weight = weighed(82, [0, 'In the site’s structured data']);
      return {
        value: `${details.name} (${details.title})`,
        quote: quoteOfValues(page, person, title),
        ...weight,
        details,
        isOnBoard: false,
      };
    });
  return bestFirst([...listed, ...stated]);
}

const firstOfEach = (people: Person[]): Person[] =>
  [...Map.groupBy(people, ({details}) => fold(details.name)).values()].flatMap(mentions => mentions.slice(0, 1));

export const readPeople: FactReader = (page, {name}) =>
  firstOfEach(peopleOn(page, name).map(({isOnBoard, ...person}) => person));

/** Whoever runs it day to day. A chair is offered too, but never as sure: the chief executive may be on another page. */
export const readLeaders: FactReader = (page, {name}) => {
  const leaders = peopleOn(page, name).flatMap(({isOnBoard, ...person}) => {
    const rank = seniority(person.details.title);
    const fact = {...person, value: person.details.name, confidence: person.confidence + 8 * (rank - 3) + 2};
    if (rank === 1) return doubted(fact, 64, 'chairs it');
    // A board lists its members with the jobs that they hold elsewhere.
    return rank ? (isOnBoard ? doubted(fact, 60, 'listed with the board') : fact) : [];
  });
  return amongRivals(firstOfEach(bestFirst(leaders)), 'with such a title', 22);
};
