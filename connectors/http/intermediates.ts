import {X509Certificate} from 'node:crypto';
import {createSecureContext, getCACertificates, type SecureContext} from 'node:tls';

const LONGEST_CHAIN = 3;
const MOST_KEPT = 200;

export type Intermediates = {
  /** The usual roots with the intermediates learnt so far, or undefined while there are none. */
  context(): SecureContext | undefined;
  /** Fetches what a server left out of its chain, and says whether that leads to a trusted root. */
  complete(last: X509Certificate): Promise<boolean>;
};

const isIssuedBy = (certificate: X509Certificate, issuer: X509Certificate): boolean =>
  issuer.ca && certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);

/**
 * Browsers fetch a missing intermediate from the address in the certificate, so many sites never notice that theirs is
 * missing. One is kept only if a trusted root stands behind it, and the connection is then checked in full again.
 */
export function createIntermediates(download: (url: URL) => Promise<Uint8Array>): Intermediates {
  const learnt = new Set<string>();
  let context: SecureContext | undefined;

  async function issuerOf(certificate: X509Certificate): Promise<X509Certificate | null> {
    const url = URL.parse(/^CA Issuers - URI:(http:\S+)$/m.exec(certificate.infoAccess ?? '')?.[1] ?? '');
    const issuer = url && new X509Certificate(await download(url));
    // One that signs itself would become a root.
    return issuer && isIssuedBy(certificate, issuer) && !issuer.checkIssued(issuer) ? issuer : null;
  }

  async function complete(last: X509Certificate): Promise<boolean> {
    const roots = getCACertificates();
    const chain: X509Certificate[] = [];
    while (chain.length < LONGEST_CHAIN) {
      const issuer = await issuerOf(chain.at(-1) ?? last).catch(() => null);
      if (!issuer) return false;
      chain.push(issuer);
      if (!roots.some(root => isIssuedBy(issuer, new X509Certificate(root)))) continue;
      if (learnt.size > MOST_KEPT) learnt.clear();
      for (const each of chain) learnt.add(each.toString());
      context = createSecureContext({ca: [...roots, ...learnt]});
      return true;
    }
    return false;
  }

  return {context: () => context, complete};
}
