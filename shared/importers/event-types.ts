// Other programs name their events freely. Any name that is not listed here, such as `click` or `purchase`, is a like.

const MEANINGS = {
  own: /^(tag|untag|post|interact)$/,
  undo: /\b(remov|delet|undo(ne)?\b|un ?(tag|(dis)?like|follow|save|fav|star|bookmark|subscrib|enrol|pin|install|hid|block))/,
  dislike:
    /\b(disliked?|down ?voted?|vote down|thumbs? ?down|not ?interested|hide|blocked|hated?|negative)\b|^block\b|hidden$/,
  neutral:
    /\b(impress|expos|skipp?|refund|cancell?|dismiss|ignor|reject|bounc|abandon|chargeback|fail)(e|ed|ing|ion|ation|ure|al|ment)?s?\b|\b(return(s|ed)?|shown|displayed|served|muted?|reported|flagged|spam|abuse)\b|^not? /,
  rating: /\b(rate|rated|ratings?)\b/,
  choice: /\b(purchas|buy|bought|order|checkout|cart|favou?rite|bookmark|save|share)/,
};

export type EventMeaning = keyof typeof MEANINGS | 'like';

const known = new Map<string, EventMeaning>();
const MAX_KNOWN = 1000;

/** `Product Removed`, `remove_from_cart` and `removeFromCart` are read word by word. */
export function interpretType(type: unknown): EventMeaning {
  if (typeof type !== 'string' || type.length > 100) return 'like';
  let meaning = known.get(type);
  if (!meaning) {
    const words = type.replaceAll(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, ' ').toLowerCase();
    meaning = (Object.entries(MEANINGS).find(([, names]) => names.test(words))?.[0] ?? 'like') as EventMeaning;
    if (known.size === MAX_KNOWN) known.clear();
    known.set(type, meaning);
  }
  return meaning;
}
