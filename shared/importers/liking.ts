import { NO, toText, YES } from './cells.ts';
import type { Fields } from './columns.ts';
import type { Verdict } from './dialects.ts';
import { interpretType } from './event-types.ts';
import { badRow } from './record.ts';

// Tables say in many ways whether a row is a like. Each function rewrites one of them as a type, a value or a rating.

const NUMBER = /^-?\d+(\.\d+)?$/;
/** Longer feedback is a comment, whose words are not to be read as a type's. */
const FEW_WORDS = /^[^\s/]{1,20}( \S{1,20})?$/;

/** Beside a person, a label is either a data set's mark of a like, or a tag. */
export function readLabel(fields: Fields): void {
  const label = toText(fields.labels);
  if (NUMBER.test(label) || /^(true|false)$/i.test(label)) fields.value ??= fields.labels;
  else if (/^(positive|negative|(dis)?liked?)$/i.test(label)) fields.value ??= interpretType(label) === 'like';
  else fields.tags ??= fields.labels;
}

/** Only the sign of a quantity matters, so `2 kg` and `1,000` need not be numbers. */
export function readQuantity(fields: Fields): void {
  fields.value = /^(-[.,]?\d|0([.,]0+)?$)/.test(toText(fields.value)) ? 0 : undefined;
}

/** A thumb, a vote or a word such as `dislike`. A rating says more, and goes first. */
export function readReaction(fields: Fields): void {
  const reaction = toText(fields.reaction);
  if (fields.rating !== undefined || !FEW_WORDS.test(reaction)) return;
  if (NO.test(reaction) || /^(down|bad|👎|not.recommended)$/i.test(reaction)) fields.value ??= 0;
  else if (interpretType(reaction) === 'dislike') fields.value ??= 0;
  else if (!NUMBER.test(reaction)) fields.type ??= reaction;
  else if (Number(reaction) <= 1) fields.value ??= reaction;
  else {
    throw badRow(
      'The reaction seems to be a rating. Name it with --map rating=COLUMN, or ignore it with --map reaction=',
    );
  }
}

/** As in Amazon Personalize, a value means what its type says. A purchase worth 0 has still taken place. */
export function readEventValue(fields: Fields): void {
  const meaning = interpretType(fields.type);
  if (meaning === 'rating') fields.rating ??= fields.value;
  else if (meaning === 'choice' && /^0(\.0+)?$/.test(toText(fields.value))) fields.value = undefined;
}

export function readFlags(fields: Fields): Verdict | void {
  if (YES.test(toText(fields.disliked))) [fields.value, fields.rating] = [0, undefined];
  else if (YES.test(toText(fields.skipped))) return 'neutral';
}
