/** The National Taxonomy of Exempt Entities: each major group, then its divisions by their first digit. */
const GROUPS: Record<string, string> = {
  A: 'Arts, culture and humanities|2 arts and culture|3 media|4 visual arts|5 museums|6 performing arts|7 humanities|8 history|9 arts services',
  B: 'Education|2 elementary and secondary schools|3 vocational schools|4 higher education|5 graduate and professional schools|6 adult education|7 libraries|8 student services|9 educational services',
  C: 'Environment|2 pollution control|3 conservation|4 botany and horticulture|5 beautification|6 environmental education',
  D: 'Animals|2 animal welfare|3 wildlife|4 veterinary services|5 zoos and aquariums|6 animal services',
  E: 'Health care|2 hospitals|3 primary and outpatient care|4 reproductive health|5 rehabilitation|6 health support|7 public health|8 general health and financing|9 nursing',
  F: 'Mental health and crisis intervention|2 substance abuse|3 treatment|4 hotlines and crisis intervention|5 addictive disorders|6 counselling|7 mental health disorders|8 mental health associations',
  G: 'Diseases and medical disciplines|2 birth defects and genetic diseases|3 cancer|4 diseases of specific organs|5 nerve, muscle and bone diseases|6 allergies|7 digestive diseases|8 named diseases|9 medical disciplines',
  H: 'Medical research|2 birth defects and genetic diseases|3 cancer|4 diseases of specific organs|5 nerve, muscle and bone diseases|6 allergies|7 digestive diseases|8 named diseases|9 medical disciplines',
  I: 'Crime and law|2 crime prevention|3 correctional facilities|4 rehabilitation of offenders|5 administration of justice|6 law enforcement|7 protection against abuse|8 legal services',
  J: 'Employment|2 job training and placement|3 vocational rehabilitation|4 labour unions',
  K: 'Food, agriculture and nutrition|2 agriculture|3 food programmes|4 nutrition|5 home economics',
  L: 'Housing and shelter|2 development and management|3 search assistance|4 temporary housing|5 homeowners and tenants|8 housing support',
  M: 'Public safety and disaster relief|2 disaster preparedness and relief|4 safety education',
  N: 'Recreation and sports|2 camps|3 fitness and recreation facilities|4 sports associations and training|5 recreational clubs|6 amateur sports|7 amateur competitions|8 professional leagues',
  O: 'Youth development|2 youth centres and clubs|3 mentoring|4 scouting|5 youth programmes',
  P: 'Human services|2 general services|3 children and youth|4 families|5 personal social services|6 emergency assistance|7 residential and day care|8 services for particular groups',
  Q: 'International affairs|2 international understanding|3 development|4 peace and security|7 human rights',
  R: 'Civil rights and advocacy|2 civil rights|3 intergroup relations|4 voter education|6 civil liberties',
  S: 'Community improvement|2 community and neighbourhood development|3 economic development|4 business and industry|5 non-profit management|8 service clubs',
  T: 'Philanthropy and grantmaking|2 private grantmaking foundations|3 public foundations|4 voluntarism|5 promotion of philanthropy|7 federated giving|9 named trusts',
  U: 'Science and technology|2 general science|3 physical and earth sciences|4 engineering and technology|5 life sciences',
  V: 'Social science|2 social science research|3 interdisciplinary research',
  W: 'Public and societal benefit|2 government and public administration|3 military and veterans|4 public transport|5 telecommunications|6 financial institutions|7 leadership development|8 public utilities|9 consumer protection',
  X: 'Religion|2 Christianity|3 Judaism|4 Islam|5 Buddhism|7 Hinduism|8 religious media|9 interfaith',
  Y: 'Mutual and membership benefit|2 insurance|3 pension and retirement funds|4 fraternal societies|5 cemeteries',
  Z: 'Unknown',
};

/** These mean the same in every group. 99 is "not classified elsewhere". */
const COMMON: Record<string, string> = {
  '01': 'alliances and advocacy',
  '02': 'management and technical assistance',
  '03': 'professional societies',
  '05': 'research and policy analysis',
  '11': 'support for one organisation',
  '12': 'fundraising and fund distribution',
  '19': 'other support',
  '99': '',
};

/** "T22" is "Philanthropy and grantmaking: private grantmaking foundations (T22)". */
export function nteeWords(code: string): string {
  const [group, ...divisions] = GROUPS[code.charAt(0).toUpperCase()]?.split('|') ?? [];
  if (!group) return code;
  const division = COMMON[code.slice(1, 3)] ?? divisions.find(each => each[0] === code[1])?.slice(2);
  return `${group}${division ? `: ${division}` : ''} (${code})`;
}
