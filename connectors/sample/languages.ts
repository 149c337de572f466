export type Language = 'en' | 'de' | 'fr' | 'es' | 'nl';

type Words = {
  /** The pages that every site has: about, work, giving, contact, privacy. */
  pages: [string, string, string, string, string];
  home: string;
  more: string;
  older: string;
  missing: string;
  intro: string;
  titles: string[];
  paragraphs: string[];
};

export const LANGUAGES: Record<Language, Words> = {
  en: {
    pages: ['About us', 'What we do', 'Donate', 'Contact', 'Privacy'],
    home: 'Home',
    more: 'See all',
    older: 'Older posts',
    missing: 'Page not found',
    intro: '{name} is an independent charity in {city}, {country}. We {aim}.',
    titles: [
      'Applications are open for our {project}',
      'What a year of the {project} taught us',
      'Volunteers wanted in {place} this season',
      'Our annual report and accounts are out',
      'How {people} shaped the new {project}',
      'We are taking the {project} to {place}',
      'Three trustees join the board',
      'Thank you: the appeal for {people} reached its target',
    ],
    paragraphs: [
      'At {name} we have spent the past months listening to {people} in {place}. They told us that help is too far away and the forms are too long, so the {project} will come to them, with one page to fill in and an answer within a fortnight.',
      'None of this would happen without the volunteers who give up their evenings, or the neighbours across {city} who give a little every month. Last year they made it possible to reach {count} people, a third more than the year before.',
      'Not everything went to plan. Our first venue was hard to reach by bus, and we underestimated how many people would need an interpreter. We have changed both, and we will publish the results whether or not they flatter us.',
      'If you would like to take part, come to the open morning at our office on the first Saturday of the month. There is no need to book, children are welcome, and the building has level access throughout.',
    ],
  },
  de: {
    pages: ['Über uns', 'Projekte', 'Spenden', 'Kontakt', 'Datenschutz'],
    home: 'Startseite',
    more: 'Alle anzeigen',
    older: 'Ältere Beiträge',
    missing: 'Seite nicht gefunden',
    intro:
      '{name} ist eine gemeinnützige Organisation in {city}. Wir unterstützen Menschen, die ihr Viertel verbessern.',
    titles: [
      'Neue Förderrunde für Nachbarschaftsprojekte gestartet',
      'Unser Jahresbericht ist erschienen',
      'Ehrenamtliche für das Frühjahr gesucht',
      'Werkstatt am Stadtrand feierlich eröffnet',
      'Spendenlauf bringt ein Rekordergebnis',
      'Was wir aus fünf Jahren Beratung gelernt haben',
    ],
    paragraphs: [
      'In den vergangenen Monaten hat {name} mit vielen Menschen in {city} gesprochen. Sie wünschen sich kurze Wege, verständliche Anträge und eine schnelle Antwort. Daran richten wir unsere Arbeit im kommenden Jahr aus.',
      'Ohne unsere Ehrenamtlichen wäre das nicht möglich. Im letzten Jahr haben wir gemeinsam {count} Personen erreicht, ein Drittel mehr als im Jahr zuvor. Allen, die Zeit oder Geld gegeben haben, danken wir herzlich.',
      'Wer mitmachen möchte, ist an jedem ersten Samstag im Monat in unserer Geschäftsstelle willkommen. Eine Anmeldung ist nicht nötig, Kinder dürfen gern mitkommen, und alle Räume sind barrierefrei zugänglich.',
    ],
  },
  fr: {
    pages: ['Qui sommes-nous', 'Nos actions', 'Faire un don', 'Contact', 'Mentions légales'],
    home: 'Accueil',
    more: 'Tout voir',
    older: 'Articles précédents',
    missing: 'Page introuvable',
    intro:
      '{name} est une organisation à but non lucratif de {city}. Nous soutenons celles et ceux qui font vivre leur quartier.',
    titles: [
      'Notre appel à projets est ouvert',
      'Le rapport annuel vient de paraître',
      'Nous cherchons des bénévoles pour le printemps',
      'Un nouveau lieu d’accueil près de la gare',
      'Merci : la collecte a dépassé son objectif',
      'Cinq ans de permanences, et ce qu’elles nous ont appris',
    ],
    paragraphs: [
      'Ces derniers mois, {name} a rencontré de nombreux habitants de {city}. Ils demandent une aide plus proche, des dossiers plus simples et une réponse rapide. C’est ce qui guidera notre travail pendant l’année à venir.',
      'Rien de tout cela ne serait possible sans nos bénévoles. L’an dernier, nous avons accompagné {count} personnes, soit un tiers de plus que l’année précédente. Merci à toutes celles et à tous ceux qui ont donné de leur temps.',
      'Pour participer, venez nous voir le premier samedi du mois. L’entrée est libre et sans inscription, les enfants sont les bienvenus et nos locaux sont accessibles aux personnes à mobilité réduite.',
    ],
  },
  es: {
    pages: ['Quiénes somos', 'Proyectos', 'Colabora', 'Contacto', 'Aviso legal'],
    home: 'Inicio',
    more: 'Ver todo',
    older: 'Entradas anteriores',
    missing: 'Página no encontrada',
    intro: '{name} es una entidad sin ánimo de lucro de {city}. Apoyamos a quienes mejoran la vida de su barrio.',
    titles: [
      'Abierta la nueva convocatoria de ayudas',
      'Ya puedes leer nuestra memoria anual',
      'Buscamos voluntariado para esta primavera',
      'Inauguramos un local junto al mercado',
      'La campaña solidaria supera su objetivo',
      'Lo que hemos aprendido en cinco años de talleres',
    ],
    paragraphs: [
      'En los últimos meses, {name} ha hablado con muchas familias de {city}. Nos piden una ayuda más cercana, solicitudes más sencillas y una respuesta rápida. Eso es lo que guiará nuestro trabajo durante el próximo año.',
      'Nada de esto sería posible sin las personas voluntarias. El año pasado acompañamos a {count} vecinos y vecinas, un tercio más que el anterior. Gracias a quienes han dado su tiempo o han hecho una donación.',
      'Si quieres participar, ven a conocernos el primer sábado de cada mes. No hace falta inscribirse, los niños son bienvenidos y todo el local es accesible para personas con movilidad reducida.',
    ],
  },
  nl: {
    pages: ['Wie wij zijn', 'Projecten', 'Doneren', 'Contact', 'Privacy'],
    home: 'Home',
    more: 'Bekijk alles',
    older: 'Oudere berichten',
    missing: 'Pagina niet gevonden',
    intro: '{name} is een organisatie zonder winstoogmerk in {city}. Wij steunen mensen die hun buurt beter maken.',
    titles: [
      'Nieuwe aanvraagronde voor buurtprojecten geopend',
      'Ons jaarverslag staat online',
      'Vrijwilligers gezocht voor het voorjaar',
      'Ontmoetingsplek bij het station feestelijk in gebruik genomen',
      'Sponsorloop levert een recordbedrag op',
      'Wat vijf jaar spreekuur ons heeft geleerd',
    ],
    paragraphs: [
      'De afgelopen maanden sprak {name} met veel inwoners van {city}. Zij willen hulp dichtbij, eenvoudige formulieren en snel antwoord. Daar richten we ons werk het komende jaar op in, samen met scholen en verenigingen.',
      'Zonder onze vrijwilligers zou dit niet lukken. Vorig jaar bereikten we samen {count} mensen, een derde meer dan het jaar ervoor. We bedanken iedereen die tijd of geld heeft gegeven van harte.',
      'Wil je meedoen? Kom dan op de eerste zaterdag van de maand langs op ons kantoor. Aanmelden hoeft niet, kinderen zijn welkom en het hele gebouw is goed toegankelijk met een rolstoel.',
    ],
  },
};
