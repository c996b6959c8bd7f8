import manifest from '../../package.json' with { type: 'json' };

/** Undefined when there is no such file. Any other refusal throws. */
export type Fetch = (url: string, method?: string, headers?: Record<string, string>) => Promise<Response | undefined>;

const CONTACT_ADVICE = 'Give --contact with an email address or a web page at which you can be reached';

/** Wikimedia's User-Agent policy asks for a client's name and version, and for a way to reach whoever runs it. */
export function userAgent(mirror: string, contact?: string): string {
  const client = `Tagprint/${manifest.version}`;
  if (contact) {
    if (/^[!-'*-~]+$/.test(contact) && /^https?:\/\/.|.@./.test(contact)) return `${client} (${contact})`;
    throw new Error(`${CONTACT_ADVICE}, in ASCII and without spaces or brackets`);
  }
  if (!/(^|\.)wikimedia\.org$/.test(URL.parse(mirror)?.hostname ?? '')) return client;
  throw new Error(`Wikimedia may block a download that names no contact. ${CONTACT_ADVICE}`);
}

export function connectToMirror(mirror: string, contact?: string): Fetch {
  // A compressed transfer would upset the ranges.
  const always = { 'user-agent': userAgent(mirror, contact), 'accept-encoding': 'identity' };
  return async (url, method = 'GET', headers = {}) => {
    const response = await fetch(url, { method, headers: { ...always, ...headers } }).catch((error: Error) => {
      throw new Error(`No answer from ${url}: ${((error.cause ?? error) as Error).message}`, { cause: error });
    });
    // 416 says that a resumed download has nothing left.
    if (response.ok || response.status === 416) return response;
    await response.body?.cancel();
    if (response.status === 404) return undefined;
    throw new Error(`${url} answered ${response.status}${explainRefusal(response, contact)}`);
  };
}

function explainRefusal({ status, headers }: Response, contact?: string): string {
  const after = headers.get('retry-after') ?? '';
  const when = /^\d+$/.test(after) ? `in ${after} seconds` : Date.parse(after) ? `after ${after}` : 'later';
  if (status === 403) return `: the server forbids this download. ${contact ? 'Try another --mirror' : CONTACT_ADVICE}`;
  if (status === 429) return `: too many requests have come from this address. Try again ${when}`;
  return status >= 500 ? `: the server has a fault. Try again ${when}, or try another --mirror` : '';
}
