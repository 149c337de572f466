/** For each field of work: what an organisation in it sets out to do, and the projects that it runs. */
// biome-ignore format: a table
export const TOPICS = {
  grants: {aim: 'give small, quick grants to local groups that larger funders overlook',
    projects: ['microgrant round', 'matched giving scheme', 'emergency hardship fund', 'participatory budget', 'core funding award', 'start-up bursary']},
  education: {aim: 'help children and adults to read, study and stay in education',
    projects: ['homework club', 'mobile library', 'maths tutoring service', 'college scholarship', 'coding classroom', 'teacher mentoring course']},
  housing: {aim: 'keep people in safe housing that they can afford',
    projects: ['night shelter', 'rent deposit guarantee', 'home insulation drive', 'tenancy advice desk', 'affordable housing block', 'eviction helpline']},
  health: {aim: 'bring health care to people whom the usual services miss',
    projects: ['walk-in clinic', 'dental van', 'mental health counselling line', 'diabetes screening day', 'respite nursing team', 'vaccination outreach']},
  sport: {aim: 'make sport open to everyone, whatever their age or income',
    projects: ['five-a-side football league', 'swimming lesson voucher', 'wheelchair basketball squad', 'boxing gym', 'cycling track', 'rowing academy']},
  environment: {aim: 'restore the rivers, woods and wild places of the region',
    projects: ['wetland restoration', 'tree nursery', 'river clean-up', 'rooftop solar co-operative', 'wildflower corridor', 'air quality survey']},
  arts: {aim: 'put music, theatre and the visual arts within everyone’s reach',
    projects: ['open-air theatre season', 'instrument loan bank', 'mural commission', 'printmaking studio', 'documentary film festival', 'neighbourhood choir']},
  food: {aim: 'see that no household goes without good food',
    projects: ['surplus food pantry', 'breakfast programme', 'allotment garden', 'cookery workshop', 'meal delivery route', 'seed exchange']},
} as const;

export type Topic = keyof typeof TOPICS;
export type Project = {topic: Topic; project: string};

export const PROJECTS: Project[] = Object.entries(TOPICS).flatMap(([topic, {projects}]) =>
  projects.map(project => ({topic: topic as Topic, project})),
);

// biome-ignore format: a word list
export const PEOPLE = [
  'young carers', 'retired dockers', 'new arrivals', 'single parents', 'school leavers', 'shift workers', 'deaf teenagers',
  'older tenants', 'army veterans', 'foster families', 'market traders', 'former prisoners', 'apprentices',
  'refugee women', 'stroke survivors', 'farm labourers', 'first-year students', 'jobseekers', 'widowed pensioners',
];

// biome-ignore format: a word list
export const PLACES = [
  'Canalside', 'Old Harbour', 'Tannery Square', 'Northgate', 'Mill Quarter', 'Beacon Hill', 'Station Fields', 'Ropewalk',
  'Kiln Park', 'Southbank', 'Orchard Estate', 'Foundry Lane', 'Westmoor', 'Chapel Green', 'Gasworks Road', 'Eastcliff',
  'Weavers Cross', 'Lime Wharf', 'Quarry Heights',
];
