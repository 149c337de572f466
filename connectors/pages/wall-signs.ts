import {phrases} from './words.ts';

/** Markup of the challenge itself. The vendors' passive scripts, which ordinary pages carry too, are left out. */
const CHALLENGES: [string, RegExp][] = [
  ['Cloudflare', /_cf_chl_opt|cf-browser-verification|id="challenge-(?:form|running|error-text)"|cf-captcha-container/],
  ['DataDome', /captcha-delivery\.com/],
  ['HUMAN', /id="px-captcha"|captcha\.px-cdn\.net/],
  ['Imperva', /<iframe[^>]+_Incapsula_Resource|Incapsula incident ID|distil_r_captcha|distilIdentificationBlock/],
  ['Akamai', /errors\.edgesuite\.net|id="sec-if-cpt-container"|bm-verify/],
  ['AWS', /window\.gokuProps|AwsWafIntegration\.(?:checkForceRefresh|saveReferrer)|\/errors\/validateCaptcha/],
  ['Sucuri', /sucuri_cloudproxy_js|Sucuri WebSite Firewall/],
  ['DDoS-Guard', /ddos-guard\/js-challenge|check\.ddos-guard\.net/],
  ['Anubis', /id="anubis_challenge"/],
  ['SiteGround', /\.well-known\/sgcaptcha/],
  ['Fastly', /\/_fs-ch-[\w-]+\/(?:assets|errors)/],
];
/** Ordinary words that mean a wall only when they are the whole heading. */
export const WALL_HEADINGS =
  phrases(`just a moment, one moment please, one more step, attention required, access denied, forbidden,
  403 forbidden, 403, error 403, blocked, access blocked, request blocked, request rejected, security check, captcha,
  security checkpoint, vercel security checkpoint, robot check, bot check, bot verification, human verification,
  verification required, client challenge, robot challenge screen, not acceptable, nur einen moment, einen moment bitte, zugriff verweigert,
  sicherheitsüberprüfung, un instant, accès refusé, accès interdit, un momento, acceso denegado, ci siamo quasi,
  accesso negato, um momento, acesso negado, even geduld, toegang geweigerd, åtkomst nekad, odmowa dostępu,
  доступ запрещен, доступ ограничен`);
export const WALL_WORDING =
  phrases(`you are human, you're human, you are a human, you're a human, are you human, are you a human,
  are you a robot, you're not a robot, you are not a robot, you're not a bot, you are not a bot, robot or human,
  think you were a bot, think you are a bot, checking your browser, verifying your browser,
  checking if the site connection is secure, enable javascript and cookies to continue, unusual traffic,
  unusual activity, automated requests, automated access, automated queries, pardon our interruption,
  complete the security check, performing security verification, request is being verified, press & hold, press and hold,
  you have been blocked, request has been blocked, request was blocked, requested url was rejected, has banned your,
  access to this page has been denied, access to this site has been limited, don't have permission to access,
  do not have permission to access, request could not be satisfied, solve the captcha, complete the captcha,
  not available in your country, not available in your region, unavailable in most european countries,
  unavailable due to legal reasons, sie ein mensch sind, sie kein roboter sind, browser wird überprüft,
  vous êtes humain, vous êtes un humain, vous n'êtes pas un robot, vérification de votre navigateur, que eres humano,
  es un ser humano, no eres un robot, essere un umano, essere umano, non sei un robot, você é humano, não é um robô,
  u een mens bent, geen robot bent, du är människa, inte är en robot, jesteś człowiekiem, nie jesteś robotem,
  nejste robot, вы не робот, additional verification required, checking the site connection, request unsuccessful`);

/** Whose bot check this markup is, if anybody's. */
export const challengerIn = (html: string): string | undefined =>
  CHALLENGES.find(([, markup]) => markup.test(html))?.[0];

/** For `phrases`. What only a parked domain says of itself. */
export const PARKING_PHRASES = `domain is for sale, domain name is for sale, domain may be for sale, domain for sale,
  website is for sale, buy this domain, domain is parked, parked free, parked domain, domain has expired,
  domain name has expired, domain steht zum verkauf, domain kaufen, domaine est à vendre, dominio está en venta,
  dominio è in vendita, domeinnaam is te koop, domena jest na sprzedaż, домен продается, domain might be for sale,
  get this domain, inquire about this domain, domain is available for, domain name is available for,
  domain has been parked, page is parked, domain is expired, domain name expired, domain registration has expired,
  domain was recently registered, domain has just been registered, domain erwerben, domain ist geparkt,
  domain wurde geparkt, domain wurde soeben, domain ist bereits registriert, domaine à vendre, acheter ce domaine,
  domaine a expiré, dominio está a la venta, comprar este dominio, acquista questo dominio, domínio está à venda,
  domein is te koop, domeinnaam is gereserveerd, domeinnaam is geregistreerd, domän är till salu, domänen är parkerad,
  domæne er til salg, doména je na prodej`;
