export const HEADLINES = [
  '{name} backs {project} for {people} in {place}',
  '{place} {project} reopens to {people} after {name} steps in',
  'Waiting list doubles as {people} flock to {name} {project} at {place}',
  'Council joins {name} to bring {place}’s {people} their own {project}',
  'Auditors question {name} spending on {place} {project} aimed at {people}',
  '{people} take charge of {place} {project}, with {name} paying the bills',
  'National prize goes to {project} that {name} built with {people} from {place}',
  '{name} pauses {place} {project}, leaving {people} asking why',
  'Study finds {people} gained most from {name}’s {project} around {place}',
  'Legacy gift lets {name} extend {project} to {place}’s {people}',
  'Volunteers needed: {name} plans {place} {project} serving {people}',
  'Ten years on, {people} recall how {name} began {place}’s {project}',
  'Flood damage forces {name} to move {project} used by {people} out of {place}',
  'Local employers match {name} pledge towards {place} {project} helping {people}',
  'Ministers visit {place} to hear {people} praise {name} {project}',
  '{name} consults {people} over future of {project} near {place}',
  'Rising costs threaten {place} {project} that {people} rely on, {name} warns',
  'University partners with {name}, testing {project} among {people} across {place}',
  'Record turnout of {people} greets {name}’s first {place} {project}',
];

export const LEAD =
  '{name}, the {city} charity, is behind the {project} for {people} in {place}, part of its work on {topic}. About {count} people take part.';

export const PARAGRAPHS = [
  'The {project} grew out of a survey in which {people} said that help was too far away and opened at the wrong hours. It now runs on two evenings and at weekends, from a building in {place} that had stood empty for six years and was let to the organisers at a token rent.',
  'A spokesperson for {name} said that the money was committed for three years. “Short grants make everyone nervous, and nervous organisations do poor work,” the spokesperson said. “We would rather do fewer things in {city} and see each of them through to the end.”',
  'Not everyone is convinced. A residents’ association in {place} argues that charities are being left to do what the public purse once paid for, and that a service which depends on donations can vanish as quickly as it came. The council says that its own budget for {topic} has fallen by a fifth.',
  'Early figures are encouraging, if thin. Of the first {count} people to use the {project}, two thirds were still coming six months later. There is no comparison group, however, and those who sign up first are often those who would have managed best without it.',
  'Much of the daily work falls to volunteers, several of them {people} who first came for help themselves. They are trained over four weekends and have their fares paid. The organisers say that this costs more than it saves, and that the trust it earns is worth the difference.',
  'The accounts show how narrow the margin is. Rent, insurance and two part-time salaries take most of the budget of the {project}, and reserves would cover about four months. One large donor provides a third of the income, which the trustees list as their main risk.',
  'Similar schemes elsewhere offer a warning. Several grew quickly on a wave of publicity, lost touch with the neighbourhoods that had shaped them, and closed within five years. Those that lasted stayed small, kept their records simple and gave {people} a seat on the committee.',
  'What happens next depends on a review due in the spring. If it is favourable, {name} expects to open a second site beyond {place} and to publish its methods, so that groups in other parts of {country} can copy them without asking for permission.',
  'Transport is the complaint heard most often. The last bus leaves {place} before the evening session ends, and a taxi costs more than many {people} have left at the end of a week. A car-sharing list pinned by the door is, for now, the only answer.',
  'Researchers who study {topic} say that the hardest thing to measure is what did not happen: the crisis avoided, the debt never run up. They suggest that funders should ask for fewer numbers, collect them with more care, and be readier to report what failed.',
];

export const NAMESAKE_HEADLINES = [
  '{name} {trade} opens a second branch in {place}',
  'Review: is {name} still the best {trade} in {place}?',
  'Owners put {place} {trade} {name} up for sale',
];

export const NAMESAKE_PARAGRAPHS = [
  '{name}, the family-run {trade} in {place}, has had its busiest season yet, with takings up by a quarter and queues at weekends.',
  'Customers praise the prices and the service, though parking remains a sore point. The owners took over the lease nine years ago and have refitted the premises twice, most recently with a larger counter and a covered terrace facing the highway.',
  'The {trade} is open from Tuesday to Sunday and is hiring for the holidays. Gift cards are on sale at the till, and the chamber of commerce has listed it among the businesses to watch next year.',
];

export const SOCIAL_POSTS = [
  'Spent the morning at the {project} that {name} runs in {place}, {city}. Packed room, and plenty of {people} there for the first time.',
  'Does anyone in {city} know when {name} opens its next round? Asking for our group of {people}.',
  'Good to see {name} publishing what did not work as well as what did. More {city} charities should.',
  'We could not have kept going this winter without {name}. Thank you from all the {people} of {place}, {city}.',
];
